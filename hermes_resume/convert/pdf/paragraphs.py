"""Rows joined into the paragraphs and bullets that were wrapped to make them."""

import re
from bisect import bisect
from dataclasses import dataclass, field

from hermes_resume.convert.jobs import is_prose
from hermes_resume.convert.lines import MARKER, SourceLine
from hermes_resume.convert.pdf.blocks import is_margin_note, margin_headings, split_cells
from hermes_resume.convert.pdf.text_runs import ALIGNED, LONG_RUN, TextRun, rows
from hermes_resume.convert.sections import plain_kind
from hermes_resume.convert.words import is_listed
from hermes_resume.language.dates import find_dates, find_range
from hermes_resume.language.words import words_of

_WIDEST_LEADING = 1.9
_OPEN_ENDS = (",", "&", "|", " –", " —", " -", " and", " of", " at", " to", " the", " with", " for")
_ADDRESS = re.compile(r"@|://|www\.|\.\w+/")
_LABEL = re.compile(r"[A-Z][\w &/]{1,30}: ")


@dataclass
class _Paragraph:
    cells: list[TextRun]
    marker: TextRun | None = None
    # The last row's run, which the next row may continue.
    last: TextRun = field(init=False)

    def __post_init__(self) -> None:
        self.last = TextRun(**vars(max(self.cells, key=lambda run: (not is_margin_note(run), len(run.text)))))

    @property
    def main(self) -> TextRun:
        return min(self.cells, key=lambda run: abs(run.left - self.last.left))


class Joiner:
    def __init__(self, whole_text: str, *, hyphenates: bool) -> None:
        self._words = set(words_of(re.sub(r"(?<=\w)- \w+", "", whole_text)))
        self._hyphenates = hyphenates

    def lines(self, runs: list[TextRun]) -> list[SourceLine]:
        headings = margin_headings(runs)
        in_margin = {id(run) for heading in headings for run in heading}
        # A heading's baseline may be a little below that of the text beside it.
        starts = [(heading[0].page, heading[0].y - heading[0].size / 2) for heading in headings]
        sections: list[list[TextRun]] = [[] for _ in range(len(headings) + 1)]
        for run in runs:
            if id(run) not in in_margin:
                sections[bisect(starts, (run.page, run.y))].append(run)
        lines: list[SourceLine] = []
        for heading, section in zip([[], *headings], sections, strict=True):
            if heading:
                text = " ".join(run.text for run in heading)
                lines.append(SourceLine(text, heading[0].size, text if heading[0].bold else "", level=2))
            for block, is_cell in split_cells(section):
                lines += self._block(block, _edge(block if is_cell else runs))
        return lines

    def _block(self, runs: list[TextRun], edge: float) -> list[SourceLine]:
        paragraphs: list[_Paragraph] = []
        for row in rows(runs):
            if len(row) > 1 and plain_kind(row[0].text) and row[0].size > row[1].size:
                paragraphs.append(_Paragraph([row.pop(0)]))
            self._add_row(row, paragraphs, edge)
        return [_line(paragraph) for paragraph in paragraphs]

    def _add_row(self, row: list[TextRun], paragraphs: list[_Paragraph], edge: float) -> None:
        items, plain = _items(row)
        heading = next((found for found in reversed(paragraphs[-6:]) if not found.marker), None)
        plain = [run for run in plain if not (heading and _finish_dates(heading, run))]
        texts = [run for run in plain if not is_margin_note(run)] or plain[:1]
        runs_on = not items and len(texts) == 1 and paragraphs and _continues(paragraphs[-1], texts[0], plain, edge)
        if runs_on:
            self._join(paragraphs[-1], texts[0])
            plain.remove(texts[0])
        if items and plain and (items[0].main.bold == items[0].main.text or _is_section(heading)):
            # The bullet opens an entry, and the dates or the place beside it are its own.
            items[0].cells += plain
        elif heading and (items or runs_on) and all(map(is_margin_note, plain)):
            heading.cells += plain
        elif plain:
            paragraphs.append(_Paragraph(plain))
        paragraphs += items

    def _join(self, paragraph: _Paragraph, run: TextRun) -> None:
        main = paragraph.main
        is_bold = main.bold == main.text and run.bold
        if re.search(r"\w[-‐]$", main.text[-2:]):
            main.text = (main.text[:-1] if self._is_broken_word(main.text[-40:], run.text) else main.text) + run.text
        else:
            main.text += f" {run.text}"
        main.bold += f" {run.bold}" if is_bold else ""
        main.links += run.links
        paragraph.last = run

    def _is_broken_word(self, before: str, after: str) -> bool:
        start, end = words_of(before)[-1:], words_of(after)[:1]
        if not start or not end or not after[0].islower():
            return False
        if before[-1] == "‐" or start[0] + end[0] in self._words:
            return True
        is_compound = is_listed(start[0], "hyphenated") or "-" in before.split()[-1][:-1] or end[0] in self._words
        return self._hyphenates and not is_compound


def _edge(runs: list[TextRun]) -> float:
    """The right edge at which rows wrap, judged by the long runs."""
    return max((run.right for run in runs if len(run.text) > LONG_RUN), default=max(run.right for run in runs))


def _is_section(paragraph: _Paragraph | None) -> bool:
    return paragraph is not None and bool(plain_kind(paragraph.cells[0].text))


def _items(row: list[TextRun]) -> tuple[list[_Paragraph], list[TextRun]]:
    """The row's bullets, and its other runs. A dot between two names is no bullet."""
    items: list[_Paragraph] = []
    plain: list[TextRun] = []
    marker = None
    for run in row:
        may_open = all(map(is_margin_note, plain))
        if marker:
            items.append(_Paragraph([run], marker))
            marker = None
        elif may_open and run is not row[-1] and _is_marker(run.text):
            marker = run
        elif may_open and (found := MARKER.match(run.text)) and run.text[found.end() :]:
            opening = TextRun(**vars(run))
            run.text = run.text[found.end() :]
            items.append(_Paragraph([run], opening))
        elif items and not is_margin_note(run):
            items[-1].cells[0].text += f" {run.text}"
            items[-1].last.right = run.right
        else:
            plain.append(run)
    return items, plain


def _is_marker(text: str) -> bool:
    return (
        bool(MARKER.fullmatch(f"{text} "))
        or text in {"o", "§", "Ø", "ü"}
        or (len(text) == 1 and not text.isprintable())
    )


def _finish_dates(heading: _Paragraph, run: TextRun) -> bool:
    """Dates in a narrow column wrap too."""
    for cell in heading.cells:
        joined = f"{cell.text} {run.text}"
        found = find_range(joined) if run.left < cell.right and cell.left < run.right else None
        if found and found[0] == joined:
            cell.text = joined
            return True
    return False


def _continues(paragraph: _Paragraph, run: TextRun, row: list[TextRun], edge: float) -> bool:
    last, marker = paragraph.last, paragraph.marker
    is_next = run.page != last.page or run.y - last.y < _WIDEST_LEADING * run.size
    if not is_next or abs(run.size - last.size) > 0.6 or (plain_kind(run.text) and not run.text[0].islower()):
        return False
    first_word = (run.right - run.left) * (len(run.text.split()[0]) + 1) / len(run.text)
    is_full = last.right + first_word + 2 * run.size > edge
    is_aligned = abs(run.left - last.left) < ALIGNED
    if marker and run.left > marker.left + ALIGNED:
        is_heading = not is_full and (find_range(run.text) or run.bold)
        return (
            run.left < last.left + 3 * run.size and not is_heading and (is_full or is_aligned or run.text[0].islower())
        )
    if not is_aligned and not (is_full and len(row) == 1):
        return False
    if last.text.endswith(_OPEN_ENDS) and not _LABEL.match(run.text):
        return True
    if (
        is_aligned
        and run.text[0].islower()
        and len(last.text.split()) > 4
        and not _ADDRESS.search(last.text + run.text)
    ):
        return True
    if not marker and _is_wrapped_heading(paragraph, run, edge - first_word):
        return True
    is_text = bool(marker) or is_prose(last.text) or (last.text.count(",") > 2 and len(paragraph.cells) == 1)
    if run.text[0].islower() and "@" not in run.text:
        return is_text or (is_full and not find_dates(last.text) and "@" not in last.text)
    is_dated = find_range(run.text) or (not marker and find_range(last.text))
    is_new = run.bold or is_dated or _LABEL.match(run.text) or len(row) > 1
    return is_text and is_full and not is_new and not last.text.endswith(".")


def _is_wrapped_heading(paragraph: _Paragraph, run: TextRun, room: float) -> bool:
    """Dates cut in two, or bold words that had no room before the edge or before the dates beside them."""
    last = paragraph.last
    dates = find_range(f"{last.text} {run.text}")
    if dates and dates.start() < len(last.text) < dates.end():
        return True
    beside = [cell.left for cell in paragraph.cells if cell.left > last.right]
    first_word = (run.right - run.left) * len(run.text.split()[0]) / len(run.text)
    limit = min(beside) - first_word if beside else room
    is_bold = last.bold == last.text and run.bold == run.text
    return is_bold and last.right + 3 * run.size > limit and not (find_range(last.text) and find_range(run.text))


def _line(paragraph: _Paragraph) -> SourceLine:
    cells = paragraph.cells
    first = next((run for run in cells if not is_margin_note(run)), cells[0])
    text = "\t".join(run.text for run in cells)
    # A dividing mark is a run of its own when wide spaces surround it.
    text = re.sub(r"(?:^|\t)([^\w\s])\t", r" \1 ", text)
    links = tuple(link for run in cells for link in run.links)
    return SourceLine(text, first.size, first.bold, bullet=paragraph.marker is not None, links=links)
