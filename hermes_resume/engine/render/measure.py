"""Where a resume will end, predicted from font metrics at a small fraction of the cost of a layout."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hermes_resume.engine.render.paragraphs import Paragraph
from hermes_resume.engine.render.themes import DESIGNS, PAPER_SIZES, styles
from hermes_resume.engine.render.wrapping import wrap
from hermes_resume.engine.values.resume import Page


class Extent(NamedTuple):
    pages: int
    # Points left on the last page.
    room: float


def page_depth(page: Page) -> float:
    return PAPER_SIZES[page.paper][1] - 2 * DESIGNS[page.theme].top_margin


def extent(paragraphs: Sequence[Paragraph], page: Page, spacing: int) -> Extent:
    depth = page_depth(page)
    pages, used = 1, 0.0
    for space_above, height in _unbreakable_groups(paragraphs, page, spacing):
        if used and used + space_above + height > depth:
            # The space above a paragraph vanishes at the top of a page.
            pages, used = pages + 1, height
        else:
            used += space_above + height
    return Extent(pages, depth - used)


def paragraph_height(paragraph: Paragraph, page: Page, spacing: int) -> float:
    style = styles(page.theme, spacing)[paragraph.kind]
    return wrap(paragraph, page, spacing).lines * style.leading + style.rule


def _unbreakable_groups(paragraphs: Sequence[Paragraph], page: Page, spacing: int) -> Iterator[tuple[float, float]]:
    """The space above, and the height of, each paragraph together with the headings that must stay with it."""
    by_kind = styles(page.theme, spacing)
    group: list[float] = []
    space_below = 0.0
    for paragraph in paragraphs:
        style = by_kind[paragraph.kind]
        group += [space_below or style.space_above, paragraph_height(paragraph, page, spacing)]
        space_below = style.space_below if paragraph.keep_with_next else 0
        if not paragraph.keep_with_next:
            yield group[0], sum(group[1:])
            group = []
