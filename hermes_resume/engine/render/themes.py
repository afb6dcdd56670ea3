"""Every measurement of a page, in points. The stylesheet and the prediction of the fit are both made from these."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from hermes_resume.engine.render.fonts import Face, Family, width_in_ems
from hermes_resume.engine.render.spans import Look
from pool.schema.policy import Theme

Kind = Literal["name", "headline", "contacts", "section", "entry", "role", "bullet", "text", "dateline", "prose"]

PAPER_SIZES = {"letter": (612.0, 792.0), "a4": (595.28, 841.89)}
ROOMIEST = 10
# Part of the text: a list marker reads back out of order, and a pseudo-element costs two more boxes a bullet.
BULLET = "•  "
DRAFT_NOTICE = "DRAFT – HELD FOR REVIEW – DO NOT SEND"
OUT_OF_DATE_NOTICE = "OUT OF DATE – DO NOT SEND"


class Style(NamedTuple):
    size: float
    leading: float
    space_above: float
    # The look that needs no element of its own.
    look: Look = "plain"
    # Letter spacing in ems. Much more, and pdfminer reads a space after a narrow letter.
    tracking: float = 0
    # The depth of the rule under the paragraph, with its padding, and the thickness of the rule alone.
    rule: float = 0
    rule_weight: float = 0
    # How far lines after the first hang.
    indent: float = 0
    # A heading sits close to what it heads: this replaces that paragraph's own space above.
    space_below: float = 0


@dataclass(frozen=True)
class Design:
    family: Family
    side_margin: float
    top_margin: float
    text_size: float
    line_height: float
    # The unit of space between paragraphs.
    gap: float
    name_size: float
    # What sets a section's title apart: a rule under it, a shaded band behind it, or its size, under a ruled header.
    titles: Literal["ruled", "banded", "large"]
    # Whether an employer with one role shares a line with its title.
    one_line_jobs: bool = False


DESIGNS: dict[Theme, Design] = {
    "classic": Design("Resume Serif", 50, 42, text_size=10, line_height=1.26, gap=1.9, name_size=23, titles="ruled"),
    "modern": Design("Resume Humanist", 48, 40, text_size=10, line_height=1.28, gap=1.9, name_size=27, titles="large"),
    "compact": Design(
        "Resume Sans", 40, 36, text_size=10, line_height=1.2, gap=1.3, name_size=19, titles="banded", one_line_jobs=True
    ),
}


@cache
def styles(theme: Theme, spacing: int) -> dict[Kind, Style]:
    design = DESIGNS[theme]
    room = spacing / ROOMIEST
    # Text grows last, and in quarter points: the first steps only open the gaps, so no line breaks differently.
    size = design.text_size + max(0, spacing - 5) / 4
    leading = size * (design.line_height + 0.14 * room)
    gap = design.gap * (1 + 1.1 * room)
    name_size = design.name_size * size / design.text_size
    contacts = Style(size, leading, gap)
    section = Style(size + 0.5, leading, gap * 5.5, "strong", tracking=0.035, space_below=gap * 2.2)
    match design.titles:
        case "ruled":
            section = section._replace(rule=2, rule_weight=0.75)
        case "banded":
            section = section._replace(size=size, leading=leading + 2.5)
        case "large":
            section = section._replace(size=size + 2, leading=leading + 1.5, space_below=gap * 1.8)
            contacts = contacts._replace(rule=2 + gap * 3.5, rule_weight=2)
    return {
        "name": Style(name_size, name_size * 1.15, 0, "strong"),
        "headline": Style(size + 2, leading + 2, gap / 2),
        "contacts": contacts,
        "section": section,
        "entry": Style(size + 0.5, leading + 0.5, max(gap * 3.4, 6), "strong", space_below=gap * 0.4),
        "role": Style(size, leading, max(gap * 2.2, 4), "title"),
        "bullet": Style(size, leading, gap, indent=size * width_in_ems(BULLET, Face(design.family))),
        "text": Style(size, leading, gap),
        # A letter's date and paragraphs.
        "dateline": Style(size, leading, leading * 2.5),
        "prose": Style(size, size * 1.5, size * 1.15),
    }
