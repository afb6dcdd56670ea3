"""A PDF as lines: characters into runs, runs into columns, rows into paragraphs."""

from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pdf.columns import split_columns, take_furniture
from hermes_resume.convert.pdf.europass import read_europass
from hermes_resume.convert.pdf.linkedin import read_linkedin
from hermes_resume.convert.pdf.paragraphs import Joiner
from hermes_resume.convert.pdf.text_runs import TextRun, read_runs


def read_pdf(content: bytes) -> tuple[list[SourceLine], list[int]]:
    """The lines, and the numbers of the pages that have no text."""
    whole_pages, hyphenates = read_runs(content)
    pages, furniture = take_furniture(whole_pages)
    runs = [run for page in pages for run in page]
    joiner = Joiner(" ".join(run.text for run in runs), hyphenates=hyphenates)
    lines = read_linkedin(runs, joiner) or read_europass(runs, joiner) or _by_columns(pages, joiner)
    unread = [number for number, page in enumerate(pages, 1) if not page]
    return lines + [SourceLine(run.text, furniture=True) for run in furniture], unread


def _by_columns(pages: list[list[TextRun]], joiner: Joiner) -> list[SourceLine]:
    lines: list[SourceLine] = []
    for flow in split_columns(pages):
        found = joiner.lines(flow)
        for line in found[:1]:
            line.opens_column = bool(lines)
        lines += found
    return lines
