"""The rows of a CSV file of postings, as spreadsheets save it."""

import csv
import io
import re
import tomllib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from hermes_resume.engine.posting.files.parts import amount_of, pay_range, place_line, terms_of_work
from pool.errors import Problem

_COLUMNS = tomllib.loads(Path(__file__).with_name("posting_columns.toml").read_text(encoding="utf-8"))
# Excel's way of naming the separator, in a line that is no row.
_SEPARATOR_LINE = re.compile(r'\A"?sep=."?\n', re.IGNORECASE)
# A sheet may have a caption and blank rows above its header.
_HEADER_ROWS = 10
_HEADER_CHARACTERS = 20_000
# JobSpy's descriptions are Markdown, as in "C\+\+", and the way that it says to save them doubles each backslash.
_DOUBLED_ESCAPE = re.compile(r"\\\\(?=[^\w\s])")

# A cell that is too long is refused as one row, when its posting is checked. By default it would end the reading.
csv.field_size_limit(2**31 - 1)


class EmptyRow(Problem):
    """A job that is listed without its description, as a scraper leaves those that it didn't open."""


def is_table(text: str) -> bool:
    """Whether a text file is a sheet: a header that names several fields, over a row that is as wide."""
    opening = text[:_HEADER_CHARACTERS]
    if (found := _find_header(opening)) is None:
        return False
    separator, number, header = found
    below = next(filter(any, islice(_reader(opening, separator, strict=False), number, None)), [])
    return len(_positions(header, "fields")) > 1 and len(below) == len(header)


def table_rows(text: str, name: str) -> Iterator[tuple[int, dict[str, object]] | Problem]:
    """Each row's fields, with the number that a spreadsheet shows beside it."""
    text = _SEPARATOR_LINE.sub("", text)
    found = _find_header(text[:_HEADER_CHARACTERS])
    if found is None:
        fix = 'Start with a row of column names, and call the one with the postings\' text "description".'
        yield Problem(name, None, "The file has no column of job descriptions.", fix)
        return
    separator, header_number, header = found
    columns = {kind: _positions(header, kind) for kind in _COLUMNS}
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator, strict=True), start=1):
            if number <= header_number or cells == header or not "".join(cells).strip():
                continue
            if "".join(cells[len(header) :]).strip():
                fix = "Put double quotes around a cell that holds the separator."
                yield Problem(name, number, "The row has more cells than the header.", fix)
            elif fields := _fields(dict(enumerate(cells)), columns):
                yield number, fields
            else:
                yield EmptyRow(name, number, "The posting has no text.", "Fill in its description.")
    except csv.Error:
        cause = "A double quote in this row is out of place or never closed, so nothing from here on was read."
        yield Problem(name, number + 1, cause, 'Close it, and write a quote inside a cell as "".')


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(opening: str) -> tuple[str, int, list[str]] | None:
    headers = [
        (separator, number, cells)
        for separator in ",;\t"
        for number, cells in zip(range(1, _HEADER_ROWS + 1), _reader(opening, separator, strict=False), strict=False)
        if "job_description" in _positions(cells, "fields")
    ]
    return max(headers, key=lambda header: len(_positions(header[2], "fields")), default=None)


def _positions(header: list[str], kind: str) -> dict[str, int]:
    names = [_bare(name) for name in header]
    positions: dict[str, int] = {}
    for field, synonyms in _COLUMNS[kind].items():
        for synonym in map(_bare, synonyms):
            if synonym in names:
                positions.setdefault(field, names.index(synonym))
    return positions


def _bare(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _fields(cells: dict[int, str], columns: dict[str, dict[str, int]]) -> dict[str, object] | None:
    row, sections, terms = (
        {name: cells.get(position, "").strip() for name, position in columns[kind].items()}
        for kind in ("fields", "sections", "terms")
    )
    text = row["job_description"] + "".join(f"\n\n## {heading}\n{part}" for heading, part in sections.items() if part)
    if not text:
        return None
    place = row.get("location", "")
    if terms.get("remote", "").lower() in ("true", "yes", "1"):
        row["location"] = place_line([place], "Remote")
    low, high = amount_of(terms.get("low")), amount_of(terms.get("high"))
    pay = pay_range(terms.get("currency", ""), low, high, terms.get("period", ""), place)
    return {
        **row,
        "job_description": _DOUBLED_ESCAPE.sub(r"\\", text) + terms_of_work(terms.get("employment", ""), pay),
    }
