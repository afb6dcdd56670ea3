"""Breaking a paragraph into lines, by font metrics.

Left to itself, WeasyPrint breaks inside "on-call" and "CI/CD", which then read back as other words, and forbidding
that in CSS doubles the cost of a page. Breaking here also makes the predicted height the real one.
"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.render.fonts import Face, Family, count_unmeasured, width_in_ems
from hermes_resume.engine.render.paragraphs import Paragraph
from hermes_resume.engine.render.spans import Span
from hermes_resume.engine.render.themes import DESIGNS, PAPER_SIZES, styles
from hermes_resume.engine.values.resume import Page

# Extractors join a line that ends with a hyphen to the next, and a line shouldn't start with a divider or a unit.
_BREAKING_SPACE = re.compile(r"(?<!-) (?![ |]|(?<=\d )(?:[mb]illion|percent|m?s|[kKMGT]B|k?g|mg|km)\b)")
# In ems. A last line narrower than this borrows words from the one before.
_NARROWEST_LAST_LINE = 6
# A few guessed widths can only push a line a little way into the margin.
_MOST_UNMEASURED = 4


class Wrapped(NamedTuple):
    # With a newline in place of each space that ends a line.
    spans: tuple[Span, ...]
    lines: int
    # Whether the breaks are left to the renderer, so that `lines` is an estimate.
    flows: bool = False


class _Word(NamedTuple):
    width: float
    # The offset in the paragraph's text of the space before it.
    after: int


def wrap(paragraph: Paragraph, page: Page, spacing: int) -> Wrapped:
    design = DESIGNS[page.theme]
    style = styles(page.theme, spacing)[paragraph.kind]
    width = PAPER_SIZES[page.paper][0] - 2 * design.side_margin - style.indent
    return _wrap(paragraph.spans, design.family, width / style.size)


@lru_cache(maxsize=5000)
def _wrap(spans: tuple[Span, ...], family: Family, width: float) -> Wrapped:
    space = width_in_ems(" ", Face(family))
    words = list(_words(spans, family))
    unmeasured = sum(count_unmeasured(span.text, Face(family)) for span in spans)
    if unmeasured > _MOST_UNMEASURED or any(word.width > width for word in words):
        return Wrapped(spans, math.ceil(sum(word.width + space for word in words) / width), flows=True)

    starts: list[int] = []
    used = -space
    for index, word in enumerate(words):
        used += space + word.width
        if used > width:
            starts.append(index)
            used = word.width
    # Borrowing a word that fills its line would only move the problem, or overrun.
    while starts and used < min(_NARROWEST_LAST_LINE, width / 4) and words[starts[-1] - 1].width < width / 2:
        starts[-1] -= 1
        used += space + words[starts[-1]].width
    return Wrapped(tuple(_broken_at({words[index].after for index in starts}, spans)), len(starts) + 1)


def _words(spans: tuple[Span, ...], family: Family) -> Iterator[_Word]:
    text = "".join(span.text for span in spans)
    breaks = {match.start() for match in _BREAKING_SPACE.finditer(text)}
    width, after, offset = 0.0, -1, 0
    for span in spans:
        face = Face(family, bold=span.look == "strong", italic=span.look == "title")
        for piece in [span.text] if span.unbroken else re.split("( )", span.text):
            if piece == " " and offset in breaks:
                yield _Word(width, after)
                width, after = 0, offset
            else:
                width += width_in_ems(piece, face)
            offset += len(piece)
    yield _Word(width, after)


def _broken_at(offsets: set[int], spans: tuple[Span, ...]) -> Iterator[Span]:
    start = 0
    for span in spans:
        letters = list(span.text)
        for offset in offsets:
            if 0 <= offset - start < len(letters):
                letters[offset - start] = "\n"
        yield span._replace(text="".join(letters))
        start += len(letters)
