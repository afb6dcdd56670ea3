"""What the LinkedIn and Europass readers share: they know what each part is, and write it in one plain style."""

from collections.abc import Callable

from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pdf.text_runs import TextRun, rows
from hermes_resume.convert.pieces import is_place
from hermes_resume.convert.words import is_listed

_HEADING_SIZE = 14


def heading(text: str) -> SourceLine:
    """Every heading gets the same style, so that an unfamiliar one is still read as a heading."""
    return SourceLine(text.capitalize() if text.isupper() else text, _HEADING_SIZE, level=2)


def job(title: str, employer: str, dates: str, place: str) -> list[SourceLine]:
    """A place that the gazetteer lacks is labelled, or it could be taken for the employer."""
    place = place if not place or is_place(place) else f"Location: {place}"
    if employer and is_listed(title, "employment"):
        # Standing alone, "Internship" would be read as the terms of a job with no title.
        return [SourceLine(f"{title} at {employer}\t{dates}\t{place}", bold=title)]
    return [SourceLine(f"{title}\t{dates}", bold=title), SourceLine(f"{employer}\t{place}")]


def split_at(runs: list[TextRun], opens: Callable[[TextRun], bool]) -> list[list[TextRun]]:
    """The runs in reading order: those before the first that opens a part, and then each part."""
    parts: list[list[TextRun]] = [[]]
    for row in rows(runs):
        if opens(row[0]):
            parts.append([])
        parts[-1] += row
    return parts
