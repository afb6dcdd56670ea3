"""The Europass form: labels and dates to the left of a gutter, and what they stand for to its right."""

import re
from collections.abc import Iterator

from hermes_resume.convert.lines import MARKER, SourceLine
from hermes_resume.convert.pdf.paragraphs import Joiner
from hermes_resume.convert.pdf.text_runs import ALIGNED, TextRun, rows
from hermes_resume.convert.pdf.uniform import heading, job, split_at
from hermes_resume.language.dates import find_dates

_FIRST_LABEL = "PERSONAL INFORMATION"
_OWN_LABELS = {"JOB APPLIED FOR", "EDUCATION AND TRAINING", "PERSONAL SKILLS", "Mother tongue(s)"}
# A job that the person wants isn't one that they have held, so it is kept as a note.
_WISHES = {"JOB APPLIED FOR", "POSITION", "PREFERRED JOB", "STUDIES APPLIED FOR"}
_GROUPS = {_FIRST_LABEL, "PERSONAL SKILLS", "ADDITIONAL INFORMATION"}
_HEADINGS = {"PERSONAL STATEMENT": "Summary", "EDUCATION AND TRAINING": "Education"}
_LEVEL = re.compile(r"\b[ABC][12]\b")
_TOWN = re.compile(r"(?:^|, )(?:[\d -]{3,10} )?([^,\d()]{1,60}) \(([^()]{1,60})\)$")


def read_europass(runs: list[TextRun], joiner: Joiner) -> list[SourceLine]:
    """No lines, unless the runs are that form."""
    first = next((row for row in rows(runs) if row[0].text == _FIRST_LABEL and len(row) > 1), None)
    if first is None:
        return []
    gutter = first[1].left - ALIGNED
    if not any(run.text in _OWN_LABELS and run.right < gutter for run in runs):
        return []
    top, *fields = _fields(runs, gutter)
    return [SourceLine(run.text, furniture=True) for run in top] + _lines(fields, joiner)


def _lines(fields: list[list[TextRun]], joiner: Joiner) -> list[SourceLine]:
    lines: list[SourceLine] = []
    section = ""
    for label, *value in fields:
        text = label.text
        if text in _WISHES:
            lines.append(SourceLine(" ".join([f"{text}:", *(run.text for run in value)]), furniture=True))
        elif text in _GROUPS:
            lines += joiner.lines(value)
        elif find_dates(text) and value:
            lines += _entry(text, value, joiner)
        elif text == "Mother tongue(s)":
            lines += [heading(section := "Languages"), *joiner.lines(value)]
        elif text == "Driving licence":
            # Its value is a category's letter, which says nothing alone.
            lines += [heading(section := "Licences"), SourceLine(" ".join([text, *(run.text for run in value)]))]
        elif section == "Languages" and (levels := _LEVEL.findall(" ".join(run.text for run in value[:5]))):
            lines.append(SourceLine(f"{text} ({'–'.join(sorted({min(levels), max(levels)}))})"))
            lines += [SourceLine(run.text, furniture=True) for run in value]
        elif text.endswith("language(s)"):
            lines += [SourceLine(run.text, furniture=True) for run in value]
        else:
            section = "Skills" if text.endswith((" skills", " competence")) else _HEADINGS.get(text, text)
            lines += [heading(section), *joiner.lines(value)]
    return lines


def _fields(runs: list[TextRun], gutter: float) -> list[list[TextRun]]:
    """What stands above the first label, and then each label with its value. A label may wrap."""
    top, *parts = split_at(runs, lambda run: run.left < gutter - 2 * run.size)
    fields = [top]
    for label, *value in parts:
        above = fields[-1][0] if len(fields) > 1 else None
        is_under = above and above.page == label.page and label.y - above.y < 1.4 * label.size
        if above and is_under and above.text.isupper() == label.text.isupper() and not _LEVEL.search(_first(value)):
            above.text += f" {label.text}"
            fields[-1] += value
        else:
            fields.append([label, *value])
    return fields


def _first(runs: list[TextRun]) -> str:
    return runs[0].text if runs else ""


def _entry(dates: str, value: list[TextRun], joiner: Joiner) -> Iterator[SourceLine]:
    """A title in larger type, the organisation, and its address on the same row or the next."""
    title, *rest = rows(value)
    while rest and rest[0][0].size == title[0].size > min(run.size for run in value):
        title = [title[0], *(run for run in title[1:] if run.size == title[0].size), *rest.pop(0)]
    texts = [" ".join(run.text for run in row) for row in rest[:2]]
    name = place = ""
    if texts and not MARKER.match(texts[0]):
        name, rest = texts[0], rest[1:]
        if (town := _TOWN.search(name)) and town.start():
            name, place = name[: town.start()], f"{town[1]}, {town[2]}"
        elif texts[1:] and not MARKER.match(texts[1]) and (town := _TOWN.search(texts[1])):
            place, rest = f"{town[1]}, {town[2]}", rest[1:]
            yield SourceLine(texts[1], furniture=True)
    yield from job(" ".join(run.text for run in title if run.size == title[0].size), name, dates, place)
    yield from (SourceLine(run.text, furniture=True) for run in title if run.size != title[0].size)
    yield from joiner.lines([run for row in rest for run in row])
