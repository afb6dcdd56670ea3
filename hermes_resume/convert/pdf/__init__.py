"""A PDF as lines: characters into runs, runs into columns, rows into paragraphs."""

from hermes_resume.convert.lines import Line
from hermes_resume.convert.pdf.columns import split_columns
from hermes_resume.convert.pdf.paragraphs import Joiner
from hermes_resume.convert.pdf.runs import read_runs


def read_pdf(content: bytes) -> list[Line]:
    pages, hyphenates = read_runs(content)
    flows, furniture = split_columns(pages)
    joiner = Joiner(" ".join(run.text for page in pages for run in page), hyphenates=hyphenates)
    lines: list[Line] = []
    for flow in flows:
        found = joiner.lines(flow)
        for line in found[:1]:
            line.opens_column = bool(lines)
        lines += found
    return lines + [Line(run.text, furniture=True) for run in furniture]
