"""Reading order. A column of dates or of headings is part of its rows, but one with sections of its own is not."""

import re
from collections import Counter
from itertools import groupby

from hermes_resume.convert.pdf.blocks import margin_headings
from hermes_resume.convert.pdf.text_runs import TextRun, rows
from hermes_resume.convert.sections import plain_kind
from hermes_resume.language.dates import find_dates

_PAGE_NUMBER = re.compile(
    r"(.{0,60}\bpage \d+( of \d+)?|(.{0,60} )?\d ?(/|of) ?\d|-? ?\d\d? ?-?|last updated .{0,30})", re.I
)
_MOST_GUTTERS = 12


def take_furniture(pages: list[list[TextRun]]) -> tuple[list[list[TextRun]], list[TextRun]]:
    """Returns the pages without page numbers and running headers, and the runs that were taken out."""
    top = {run.text for row in rows(pages[0])[:2] for run in row if not plain_kind(run.text)}
    furniture = [run for number, page in enumerate(pages) for run in _furniture(page, top if number else set())]
    taken = set(map(id, furniture))
    return [[run for run in page if id(run) not in taken] for page in pages], furniture


def split_columns(pages: list[list[TextRun]]) -> list[list[TextRun]]:
    """The main text and the side column, each across all pages."""
    main: list[TextRun] = []
    side: list[TextRun] = []
    gutter, side_is_left = None, False
    for page in pages:
        found, band = _find_gutter(page)
        if found is not None:
            gutter = found
            side_is_left = gutter - min(run.left for run in band) < max(run.right for run in band) - gutter
        elif gutter is not None and not any(_crosses(run, gutter) for run in page):
            band = page
        aside = {id(run) for run in band if gutter is not None and (run.left < gutter) == side_is_left}
        main += [run for run in page if id(run) not in aside]
        side += [run for run in page if id(run) in aside]
    return [main, side]


def _furniture(page: list[TextRun], repeated: set[str]) -> list[TextRun]:
    furniture, page_rows = [], rows(page)
    for at, row in enumerate(page_rows):
        is_numbered = at in {0, len(page_rows) - 1} and any(_PAGE_NUMBER.fullmatch(run.text) for run in row)
        if is_numbered or (at < 2 and all(run.text in repeated for run in row)):
            furniture += row
    return furniture


def _crosses(run: TextRun, gutter: float) -> bool:
    return run.left < gutter < run.right


def _find_gutter(page: list[TextRun]) -> tuple[float | None, list[TextRun]]:
    """The line between two columns, and the runs of the rows that it divides."""
    best: tuple[float | None, list[TextRun]] = None, []
    if margin_headings(page):
        return best
    page_rows, best_score = rows(page), (False, 0)
    edges = Counter(round(run.left) for run in page)
    headings = [round(run.left) for run in page if plain_kind(run.text)]
    for edge in sorted({*headings[:_MOST_GUTTERS], *(edge for edge, _ in edges.most_common(_MOST_GUTTERS))}):
        gutter = edge - 2
        for is_crossed, group in groupby(page_rows, key=lambda row: any(_crosses(run, gutter) for run in row)):
            band = [run for row in group for run in row]
            # A column begins where its headings do, unless they are centred.
            score = edge in headings, len(band)
            if not is_crossed and score > best_score and _are_columns(band, gutter):
                best, best_score = (gutter, band), score
    return best


def _are_columns(band: list[TextRun], gutter: float) -> bool:
    sides = [run for run in band if run.left < gutter], [run for run in band if run.left >= gutter]
    has_heading = [any(plain_kind(run.text) for run in side) for side in sides]
    has_email = [any("@" in run.text and " " not in run.text for run in side) for side in sides]
    is_wide = all(len(side) >= 3 for side in sides)
    is_margin = sum(bool(plain_kind(run.text) or find_dates(run.text)) for run in sides[0]) > 0.7 * len(sides[0])
    has_own_sections = has_heading[1] and not _is_cell_name(band, sides[1])
    return is_wide and not is_margin and has_own_sections and (has_heading[0] or has_email[0])


def _is_cell_name(band: list[TextRun], side: list[TextRun]) -> bool:
    """Whether the side's only heading is set just like its neighbour, as "Tools" is beside "Web frameworks"."""
    heading, *others = (run for run in side if plain_kind(run.text))
    look = heading.y, heading.size, bool(heading.bold)
    return not others and any((run.y, run.size, bool(run.bold)) == look and not plain_kind(run.text) for run in band)
