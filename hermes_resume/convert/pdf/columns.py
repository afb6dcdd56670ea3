"""Reading order. A column of dates or of headings is part of its rows, but one with sections of its own is not."""

import re
from collections import Counter
from itertools import groupby

from hermes_resume.convert.pdf.runs import Run
from hermes_resume.convert.sections import plain_kind

_PAGE_NUMBER = re.compile(
    r"(.{0,60}\bpage \d+( of \d+)?|(.{0,60} )?\d ?(/|of) ?\d|-? ?\d\d? ?-?|last updated .{0,30})", re.I
)
_MOST_GUTTERS = 12


def split_columns(pages: list[list[Run]]) -> tuple[list[list[Run]], list[Run]]:
    """The main text and the side column, each across all pages, and then the page furniture."""
    main: list[Run] = []
    side: list[Run] = []
    furniture: list[Run] = []
    gutter, side_is_left = None, False
    top = {run.text for row in rows(pages[0])[:2] for run in row if not plain_kind(run.text)}
    for number, page in enumerate(pages):
        page = _without_furniture(page, top if number else set(), furniture)
        found, band = _find_gutter(page)
        if found is not None:
            gutter = found
            side_is_left = gutter - min(run.left for run in band) < max(run.right for run in band) - gutter
        elif gutter is not None and not any(_crosses(run, gutter) for run in page):
            band = page
        aside = {id(run) for run in band if gutter is not None and (run.left < gutter) == side_is_left}
        main += [run for run in page if id(run) not in aside]
        side += [run for run in page if id(run) in aside]
    return [main, side], furniture


def rows(runs: list[Run]) -> list[list[Run]]:
    found: list[list[Run]] = []
    for run in sorted(runs, key=lambda run: (run.page, run.y)):
        first = found[-1][0] if found else None
        if first and first.page == run.page and run.y - first.y < 0.5 * min(max(run.size, first.size), 12):
            found[-1].append(run)
        else:
            found.append([run])
    return [sorted(row, key=lambda run: run.left) for row in found]


def _without_furniture(page: list[Run], repeated: set[str], furniture: list[Run]) -> list[Run]:
    kept, page_rows = [], rows(page)
    for at, row in enumerate(page_rows):
        is_numbered = at in {0, len(page_rows) - 1} and any(_PAGE_NUMBER.fullmatch(run.text) for run in row)
        if is_numbered or (at < 2 and all(run.text in repeated for run in row)):
            furniture += row
        else:
            kept += row
    return kept


def _crosses(run: Run, gutter: float) -> bool:
    return run.left < gutter < run.right


def _find_gutter(page: list[Run]) -> tuple[float | None, list[Run]]:
    """The line between two columns, and the runs of the rows that it divides."""
    best: tuple[float | None, list[Run]] = None, []
    page_rows = rows(page)
    edges = Counter(round(run.left) for run in page)
    headings = [round(run.left) for run in page if plain_kind(run.text)]
    for edge in sorted({*headings[:_MOST_GUTTERS], *(edge for edge, _ in edges.most_common(_MOST_GUTTERS))}):
        gutter = edge - 2
        for is_crossed, group in groupby(page_rows, key=lambda row: any(_crosses(run, gutter) for run in row)):
            band = [run for row in group for run in row]
            if not is_crossed and len(band) > len(best[1]) and _are_columns(band, gutter):
                best = gutter, band
    return best


def _are_columns(band: list[Run], gutter: float) -> bool:
    sides = [run for run in band if run.left < gutter], [run for run in band if run.left >= gutter]
    has_heading = [any(plain_kind(run.text) for run in side) for side in sides]
    has_email = [any("@" in run.text and " " not in run.text for run in side) for side in sides]
    is_wide = all(len(side) >= 3 for side in sides)
    return is_wide and has_heading[1] and (has_heading[0] or has_email[0])
