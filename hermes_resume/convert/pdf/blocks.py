"""Reading order within a column: headings in its margin, and entries that stand side by side."""

from itertools import accumulate, pairwise, takewhile

from hermes_resume.convert.pdf.text_runs import ALIGNED, LONG_RUN, TextRun, rows
from hermes_resume.convert.pieces import is_place
from hermes_resume.convert.sections import plain_kind
from hermes_resume.language.dates import DURATION, find_dates


def is_margin_note(run: TextRun) -> bool:
    """Dates, a duration or a place, which may stand beside any row of their job."""
    if len(run.text) > LONG_RUN:
        return False
    dates = find_dates(run.text)
    return bool((dates and len(dates[0]) > len(run.text) - 4) or DURATION.fullmatch(run.text)) or is_place(run.text)


def margin_headings(runs: list[TextRun]) -> list[list[TextRun]]:
    """The headings that stand to the left of the text, each as the runs that it was wrapped into."""
    across = sorted(runs, key=lambda run: run.left)
    counts = list(accumulate(len(run.text) for run in across))
    text_left = next((run.left for run, count in zip(across, counts, strict=True) if count > counts[-1] / 4), 0)
    margin = [row[0] for row in rows(runs) if row[0].right < text_left and not find_dates(row[0].text)]
    looks = {(run.size, bool(run.bold)) for run in margin if plain_kind(run.text)}
    alike: list[list[TextRun]] = []
    for run in (run for run in margin if (run.size, bool(run.bold)) in looks and len(run.text) > 2):
        if alike and alike[-1][-1].page == run.page and run.y - alike[-1][-1].y < 1.6 * run.size:
            alike[-1].append(run)
        else:
            alike.append([run])
    known = [heading for heading in alike if plain_kind(" ".join(run.text for run in heading))]
    # Where much else stands there, it is a sidebar, or a column of labels or employers.
    is_margin = len(known) >= max(2, 0.6 * len(alike)) and sum(map(len, alike)) > 0.7 * len(margin)
    return alike if is_margin else []


def split_cells(runs: list[TextRun]) -> list[tuple[list[TextRun], bool]]:
    """Blocks to read in turn, and whether each is a cell. A PDF draws a cell whole, and a table row by row."""
    position = {id(run): at for at, run in enumerate(runs)}
    blocks: list[tuple[list[TextRun], bool]] = [([], False)]
    taken: set[int] = set()
    for whole_row in rows(runs):
        row = [run for run in whole_row if id(run) not in taken]
        if cells := _cells(runs, [position[id(run)] for run in row], taken):
            taken.update(id(run) for cell in cells for run in cell)
            blocks += [*((cell, True) for cell in cells), ([], False)]
        else:
            blocks[-1][0].extend(row)
            taken.update(map(id, row))
    return [block for block in blocks if block[0]]


def _cells(runs: list[TextRun], starts: list[int], taken: set[int]) -> list[list[TextRun]]:
    if len(starts) < 2 or any(after - before < 2 for before, after in pairwise(starts)):
        return []
    tops = [runs[at] for at in starts]
    if len({(top.size, bool(top.bold)) for top in tops}) > 1 or any(map(is_margin_note, tops)):
        return []
    last = tops[-1]
    cells = [runs[before:after] for before, after in pairwise(starts)]
    if any(run.right > beside.left for cell, beside in zip(cells, tops[1:], strict=True) for run in cell):
        return []
    cells.append(list(takewhile(lambda run: run.left > last.left - 2 * last.size, runs[starts[-1] :])))
    is_below = all(run.page == last.page and id(run) not in taken for cell in cells for run in cell)
    is_ranged_left = any(-2 * last.size < run.left - last.left < ALIGNED for run in cells[-1][1:])
    return cells if is_below and is_ranged_left else []
