"""Where a resume will end, predicted from font metrics at a small fraction of the cost of a layout."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.render.fonts import Face, Family, width_in_ems
from hermes_resume.engine.render.paragraphs import Paragraph
from hermes_resume.engine.render.spans import Span
from hermes_resume.engine.render.themes import (
    DESIGNS,
    DIVIDER_PADDING,
    PAPER_SIZES,
    space_after_title,
    styles,
)
from pool.schema.policy import PagePolicy

_SPACES = re.compile("( )")


class Extent(NamedTuple):
    pages: int
    # Points left on the last page.
    room: float


def extent(paragraphs: Sequence[Paragraph], page: PagePolicy, spacing: int) -> Extent:
    depth = page_depth(page)
    pages, used = 1, 0.0
    for space_above, height in _unbreakable_groups(paragraphs, page, spacing):
        if used and used + space_above + height > depth:
            # The space above a paragraph vanishes at the top of a page.
            pages, used = pages + 1, height
        else:
            used += space_above + height
    return Extent(pages, depth - used)


def page_depth(page: PagePolicy) -> float:
    return PAPER_SIZES[page.paper][1] - 2 * DESIGNS[page.theme].top_margin


def paragraph_height(paragraph: Paragraph, page: PagePolicy, spacing: int) -> float:
    design = DESIGNS[page.theme]
    style = styles(page.theme, spacing)[paragraph.kind]
    width = PAPER_SIZES[page.paper][0] - 2 * design.side_margin - style.indent
    return _line_count(paragraph.spans, design.family, style.bold, width / style.size) * style.leading + style.rule


def _unbreakable_groups(
    paragraphs: Sequence[Paragraph], page: PagePolicy, spacing: int
) -> Iterator[tuple[float, float]]:
    """The space above, and the height of, each paragraph together with the headings that must stay with it."""
    by_kind = styles(page.theme, spacing)
    group: list[float] = []
    follows_title = False
    for paragraph in paragraphs:
        above = space_after_title(page.theme, spacing) if follows_title else by_kind[paragraph.kind].space_above
        group += [above, paragraph_height(paragraph, page, spacing)]
        follows_title = paragraph.kind == "section"
        if not paragraph.keep_with_next:
            yield group[0], sum(group[1:])
            group = []


@lru_cache(maxsize=5000)
def _line_count(spans: tuple[Span, ...], family: Family, bold: bool, width: float) -> int:
    space = width_in_ems(" ", Face(family, bold))
    lines, used = 1, -space
    for word in _word_widths(spans, family, bold):
        if used + space + word <= width:
            used += space + word
        else:
            # Only a word wider than the page takes more than one line.
            lines += math.ceil(word / width) - (used < 0)
            used = word % width
    return lines


def _word_widths(spans: tuple[Span, ...], family: Family, bold: bool) -> Iterator[float]:
    word = 0.0
    for span in spans:
        face = Face(family, bold or span.look == "strong", span.look == "title")
        if span.look == "divider":
            word += 2 * DIVIDER_PADDING
        for piece in [span.text] if span.unbroken else _SPACES.split(span.text):
            if piece == " ":
                yield word
                word = 0
            else:
                word += width_in_ems(piece, face)
    yield word
