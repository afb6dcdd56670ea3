"""A section that is no run of jobs, such as awards or talks, as the items of a list."""

from hermes_resume.convert.lines import SourceLine
from hermes_resume.language.dates import find_dates
from pool.schema.base import MAX_TEXT_LENGTH


def read_items(lines: list[SourceLine]) -> list[str]:
    """Where items take several lines, each opens as the first does."""
    lines = [line for line in lines if line.text]
    items: list[str] = []
    for previous, line in zip([None, *lines], lines, strict=False):
        text = line.text.replace("\t", ", ")
        if previous and _continues(line, previous, lines[0]) and len(items[-1] + text) < MAX_TEXT_LENGTH - 2:
            is_wrapped = text[0].islower() or items[-1].endswith((".", ",", ":", ";"))
            items[-1] += f" {text}" if is_wrapped else f", {text}"
        else:
            items.append(text)
    # One paragraph may hold the whole list.
    return items[0].split("; ") if len(lines) == 1 and not lines[0].bullet else items


def _continues(line: SourceLine, previous: SourceLine, first: SourceLine) -> bool:
    if line.bullet or (previous.bullet and not first.bullet):
        return False
    if _is_dates(line):
        return not _is_dates(first)
    if _has_dates_apart(first) and not _is_dates(previous) and not line.bold:
        return not _has_dates_apart(line)
    is_lesser = line.size < first.size or (bool(first.bold or first.level) and not (line.bold or line.level))
    return is_lesser or (_is_dates(first) and _is_dates(previous))


def _has_dates_apart(line: SourceLine) -> bool:
    cells = line.text.split("\t")
    return len(cells) > 1 and any(_is_dates(SourceLine(cell)) for cell in cells)


def _is_dates(line: SourceLine) -> bool:
    return bool((dates := find_dates(line.text)) and dates[0] == line.text)
