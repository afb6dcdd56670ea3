"""A posting as plain sentences, bullets and headings, each with the kind of section it stands in."""

from collections.abc import Iterator
from typing import NamedTuple

from hermes_resume.engine.posting.breaks import split_line
from hermes_resume.engine.posting.headings import Section, read_heading, split_leading_heading
from hermes_resume.engine.posting.markup import TextLine, plain_lines

__all__ = ["Passage", "Section", "read_passages"]


class Passage(NamedTuple):
    text: str
    section: Section
    is_heading: bool = False


def read_passages(job_description: str) -> tuple[Passage, ...]:
    passages = []
    section: Section = "opening"
    for line in plain_lines(job_description):
        for text, prominent in _pieces(line):
            if heading := read_heading(text, prominent=prominent):
                section = heading.section_after(section)
            passages.append(Passage(text, section, heading is not None))
    return tuple(passages)


def _pieces(line: TextLine) -> Iterator[TextLine]:
    sentences = split_line(line.text)
    for sentence in sentences:
        if split := split_leading_heading(sentence):
            yield TextLine(split[0], True)
            yield TextLine(split[1], False)
        else:
            yield TextLine(sentence, line.prominent and len(sentences) == 1)
