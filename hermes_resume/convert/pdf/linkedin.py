"""The PDF that LinkedIn saves of a profile. Nothing in it is bold: each size of type has one meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pdf.paragraphs import Joiner
from hermes_resume.convert.pdf.text_runs import ALIGNED, TextRun, rows
from hermes_resume.convert.pdf.uniform import heading, job, split_at
from hermes_resume.language.dates import DURATION, find_dates

_NAME, _HEADING, _SIDE_HEADING, _ORGANISATION, _TITLE = 26, 15, 13, 12, 11.5
# Wrapped rows, and the place under a role's dates, are closer than this many times their size.
_TIGHT = 1.5
_HEADINGS = {"Top Skills": "Skills", "Honors-Awards": "Honors and Awards"}
_LINK_KIND = re.compile(r"\s*\(\w+\)$")
_LENGTH = re.compile(r"\s*\([^()]*\)$")


def read_linkedin(runs: list[TextRun], joiner: Joiner) -> list[SourceLine]:
    """No lines, unless the runs are such a profile."""
    name = max(runs, key=lambda run: run.size, default=None)
    if name is None or name.size != _NAME:
        return []
    side = [run for run in runs if run.left < name.left - ALIGNED]
    main = [run for run in runs if run.left >= name.left - ALIGNED]
    is_linked = any(run.text.endswith("(LinkedIn)") for run in side)
    if not is_linked or not any(run.size == _SIDE_HEADING for run in side):
        return []
    top, *sections = split_at(main, lambda run: _HEADING < run.size < _NAME)
    lines = _top(top)
    for title, *body in split_at(side, lambda run: run.size == _SIDE_HEADING)[1:]:
        items = _unwrapped(body)
        if any(item.text.endswith("(LinkedIn)") for item in items):
            lines += map(_contact, items)
        else:
            lines += [
                heading(_HEADINGS.get(title.text, title.text)),
                *(SourceLine(item.text, bullet=True) for item in items),
            ]
    for title, *body in sections:
        lines.append(heading(title.text))
        if any(run.size == _TITLE for run in body):
            lines += _jobs(body, joiner)
        elif title.text == "Education":
            lines += _schools(body)
        else:
            lines += joiner.lines(body)
    return lines


def _top(runs: list[TextRun]) -> list[SourceLine]:
    """The name, the headline, and then one row for the place."""
    return [SourceLine(run.text, run.size) for run in (*_unwrapped(runs[:-1]), *runs[-1:])]


def _contact(item: TextRun) -> SourceLine:
    text = _LINK_KIND.sub("", item.text)
    # An address wraps at any letter, and the link behind it only adds tracking.
    return SourceLine(text.replace(" ", "")) if "@" in text or "/" in text else SourceLine(text, links=item.links)


def _jobs(runs: list[TextRun], joiner: Joiner) -> Iterator[SourceLine]:
    employer = title = ""
    for size, group in groupby(runs, key=lambda run: run.size if run.size >= _TITLE else 0):
        part = list(group)
        if size:
            text = " ".join(run.text for run in part)
            employer, title = (employer, text) if size == _TITLE else (text, "")
        elif title:
            dates = part.pop(0) if find_dates(part[0].text) else None
            if dates and part and DURATION.fullmatch(part[0].text):
                part.pop(0)
            place = part.pop(0).text if dates and part and _is_tight(dates, part[0]) else ""
            yield from job(title, employer, _LENGTH.sub("", dates.text) if dates else "", place)
            yield from joiner.lines(part)
        else:
            yield from joiner.lines([run for run in part if not DURATION.fullmatch(run.text)])


def _schools(runs: list[TextRun]) -> Iterator[SourceLine]:
    for is_school, group in groupby(runs, key=lambda run: run.size == _ORGANISATION):
        text = " ".join(run.text for run in group)
        yield SourceLine(text, bold=text) if is_school else SourceLine(re.sub(r"\s*·\s*\((.*)\)$", r"\t\1", text))


def _unwrapped(runs: list[TextRun]) -> list[TextRun]:
    items: list[TextRun] = []
    for run in (run for row in rows(runs) for run in row):
        if items and _is_tight(items[-1], run) and abs(run.size - items[-1].size) < 1:
            last = items.pop()
            items.append(replace(run, text=f"{last.text} {run.text}", links=last.links + run.links))
        else:
            items.append(run)
    return items


def _is_tight(above: TextRun, run: TextRun) -> bool:
    return above.page == run.page and run.y - above.y < _TIGHT * run.size
