"""Every measurement of a page, in points. The stylesheet and the prediction of the fit are both made from these."""

from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from hermes_resume.engine.render.fonts import Face, Family, width_in_ems
from pool.schema.policy import Theme

Kind = Literal["name", "headline", "contacts", "section", "entry", "role", "bullet", "text"]

PAPER_SIZES = {"letter": (612.0, 792.0), "a4": (595.28, 841.89)}
ROOMIEST = 10
BULLET = "• "
# In ems, on each side of the bar between a title and its dates.
DIVIDER_PADDING = 0.2


class Style(NamedTuple):
    size: float
    leading: float
    space_above: float
    bold: bool = False
    # Letter spacing in ems. Past 0.08, text extractors split a word into its letters.
    tracking: float = 0
    # The depth of the rule under a section's title, with its padding.
    rule: float = 0
    # How far lines after the first hang.
    indent: float = 0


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
    # Whether an employer with one role shares a line with its title.
    one_line_jobs: bool = False


DESIGNS: dict[Theme, Design] = {
    "classic": Design("Resume Serif", 50, 42, text_size=10, line_height=1.26, gap=1.9, name_size=23),
    "modern": Design("Resume Sans", 50, 42, text_size=10.25, line_height=1.26, gap=1.9, name_size=25),
    "compact": Design("Resume Sans", 40, 36, text_size=10, line_height=1.2, gap=1.3, name_size=19, one_line_jobs=True),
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
    return {
        "name": Style(name_size, name_size * 1.15, 0, bold=True),
        "headline": Style(size + 2, leading + 2, gap / 2),
        "contacts": Style(size, leading, gap),
        "section": Style(size + 0.5, leading, gap * 5.5, bold=True, tracking=0.06, rule=2),
        "entry": Style(size + 0.5, leading + 0.5, gap * 3),
        "role": Style(size, leading, gap),
        "bullet": Style(size, leading, gap, indent=size),
        "text": Style(size, leading, gap),
    }


def space_after_title(theme: Theme, spacing: int) -> float:
    """The space above whatever follows a section's title, in place of its own."""
    return styles(theme, spacing)["text"].space_above * 2.2


def bullet_gap(theme: Theme, style: Style) -> float:
    """What makes the bullet exactly as wide as the hanging indent."""
    return style.indent - width_in_ems(BULLET, Face(DESIGNS[theme].family)) * style.size
