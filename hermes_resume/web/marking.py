"""How each requirement of a posting stands, and where the posting's own text asks for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hermes_resume.engine.read.passages import Passage, read_passages
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.vocabulary import find_term

MARK_WORDS = {
    "shown": "shown",
    "provable": "provable",
    "left-out": "provable, left out",
    "gap": "gap",
    "aside": "unproven, but only mentioned",
}
_ASKS_NOTHING = {"benefits", "legal"}


@dataclass(frozen=True)
class MarkedRequirement:
    requirement: Requirement
    # A key of `MARK_WORDS`.
    mark: str
    # The lines and skills that answer it, each as "kind:id".
    ties: tuple[str, ...]

    @property
    def words(self) -> str:
        return MARK_WORDS[self.mark]


class Piece(NamedTuple):
    text: str
    asks: MarkedRequirement | None = None


class MarkedPassage(NamedTuple):
    pieces: list[Piece]
    is_heading: bool
    # A reason for skipping the job quotes it.
    is_quoted: bool


def marked_requirements(report: Report) -> list[MarkedRequirement]:
    listed = [skill for group in report.resume.skills for skill in group.skills] if report.resume else []
    marked = []
    for wanted in report.requirements:
        lines = [f"line:{line.id}" for line in report.lines if wanted.label in line.answers]
        skills = [f"skill:{skill}" for skill in listed if skill in wanted.terms]
        spare = [f"runner-up:{other.line.id}" for other in report.runners_up if wanted.label in other.line.answers]
        if wanted.standing == "gap":
            # As in the report, what a posting merely mentions is no gap.
            mark = "aside" if wanted.priority == "mentioned" else "gap"
        elif not report.resume:
            mark = "provable"
        else:
            # One that no fact proves, such as a certificate or a listed skill, shows in its own section.
            mark = "shown" if lines or (wanted.standing == "provable" and not wanted.facts) else "left-out"
        marked.append(MarkedRequirement(wanted, mark, (*lines, *skills, *spare)))
    return marked


def marked_posting(text: str, report: Report, marked: Sequence[MarkedRequirement]) -> list[MarkedPassage]:
    quotes = [reason.quote for reason in report.screening.reasons if reason.quote] if report.screening else []
    spellings = {skill.name: skill.quote for skill in report.reading.skills} if report.reading else {}
    return [
        MarkedPassage(
            list(_pieces(passage.text, _spans(passage, marked, spellings))),
            passage.is_heading,
            any(quote in passage.text for quote in quotes),
        )
        for passage in read_passages(text)
    ]


def _spans(
    passage: Passage, marked: Sequence[MarkedRequirement], spellings: dict[str, str]
) -> list[tuple[int, int, MarkedRequirement]]:
    """In order. Of two that start together the longer is first, and then the one read from this very sentence."""
    spans = []
    for item in marked:
        is_its_sentence = bool(item.requirement.context) and item.requirement.context in passage.text
        if passage.section in _ASKS_NOTHING and not is_its_sentence:
            continue
        for name in item.requirement.names:
            found = find_term(passage.text, name)
            quote = spellings.get(name, name)
            if not found and is_its_sentence and (start := passage.text.find(quote)) >= 0:
                found = [(start, start + len(quote))]
            spans += [(start, end, item) for start, end in found]
    return sorted(spans, key=lambda span: (span[0], -span[1], span[2].requirement.context not in passage.text))


def _pieces(text: str, spans: Sequence[tuple[int, int, MarkedRequirement]]) -> Iterator[Piece]:
    reached = 0
    for start, end, item in spans:
        if start >= reached:
            yield Piece(text[reached:start])
            yield Piece(text[start:end], item)
            reached = end
    yield Piece(text[reached:])
