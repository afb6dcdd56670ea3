"""Marks for a posting's asks (met, probably met, missing), and the posting's text with those asks highlighted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hermes_resume.engine.posting.passages import Passage, read_passages
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Citation
from hermes_resume.engine.vocabulary import find_term
from hermes_resume.runs.models import Run
from pool.ids import answer_id
from pool.schema.inputs import Inputs

MARK_WORDS = {
    "shown": "Shown",
    "left-out": "Met, but left out",
    "likely": "Probably",
    "open": "You tell us",
    "gap": "Missing",
}


@dataclass(frozen=True)
class MarkedAsk:
    ask: Ask
    # A key of `MARK_WORDS`.
    mark: str
    # The fact to quote beside it: the best or, of those that settle it, the best that prints.
    proof: Citation | None
    # The lines and skills that answer it, each as "kind:id".
    ties: tuple[str, ...]
    # The named skills in it.
    requirements: tuple[Requirement, ...]

    @property
    def id(self) -> str:
        return answer_id(self.ask.quote)

    @property
    def words(self) -> str:
        # The resume doesn't show a bare yes, such as one to a trait.
        is_bare = not (self.proof or self.ask.held) and (self.ask.is_personal or self.ask.basis == "person")
        return "Yes" if self.mark == "shown" and is_bare else MARK_WORDS[self.mark]


class Piece(NamedTuple):
    text: str
    asks: MarkedAsk | None = None


class MarkedPassage(NamedTuple):
    pieces: list[Piece]
    is_heading: bool
    # A reason for skipping the job quotes it.
    is_quoted: bool


def marked_asks(run: Run, report: Report) -> list[MarkedAsk]:
    """In the posting's order."""
    text = run.posting.value.job_description
    asks = report.asks or sorted(
        _asks_from_requirements(report, run.revision.inputs), key=lambda ask: text.find(ask.quote)
    )
    return [_marked(ask, report) for ask in asks]


def _asks_from_requirements(report: Report, inputs: Inputs) -> Iterator[Ask]:
    """For a report with no asks, as 0.2.0 stored them. A term that it didn't find isn't surely missing."""
    by_sentence = defaultdict(list)
    for wanted in report.requirements:
        if wanted.priority != "mentioned":
            by_sentence[wanted.context or wanted.label].append(wanted)
    for quote, named in by_sentence.items():
        unproven = ", ".join(wanted.label for wanted in named if wanted.standing == "gap")
        facts = map(inputs.find_fact, dict.fromkeys(fact for wanted in named for fact in wanted.facts))
        evidence = tuple(Citation(id=placed.fact.id, text=placed.fact.text) for placed in facts if placed)
        yield Ask(
            quote=quote,
            priority="required" if any(wanted.priority == "required" for wanted in named) else "preferred",
            answer="open" if unproven else "met",
            basis="rule",
            detail=f"This run looked only for names, and didn't find {unproven}." if unproven else "",
            evidence=evidence,
            proofs=len(evidence),
            held=tuple(wanted.label for wanted in named if wanted.standing != "gap" and not wanted.facts),
        )


def _marked(ask: Ask, report: Report) -> MarkedAsk:
    proofs = ask.evidence[: ask.proofs]
    proving = {proof.id for proof in proofs}
    lines = [("line", line) for line in report.lines] + [("runner-up", other.line) for other in report.runners_up]
    ties = [f"{kind}:{line.id}" for kind, line in lines if any(cited.id in proving for cited in line.facts)]
    named = tuple(wanted for wanted in report.requirements if _is_named_in(ask.quote, wanted, report))
    terms = {*ask.held, *(term for wanted in named for term in wanted.terms)}
    groups = report.resume.skills if report.resume else ()
    ties += [f"skill:{skill}" for group in groups for skill in group.skills if skill in terms]

    on_the_page = {cited.id for line in report.lines for cited in line.facts}
    printed = [proof for proof in proofs if proof.id in on_the_page and ask.answer == "met"]
    mark: str = ask.answer
    if ask.answer == "met":
        # What is held, such as a certificate or a listed skill, shows in its own section.
        mark = "left-out" if report.resume and proofs and not (printed or ask.held) else "shown"
    return MarkedAsk(ask, mark, next(iter(printed or proofs), None), tuple(ties), named)


def _is_named_in(quote: str, wanted: Requirement, report: Report) -> bool:
    skills = report.reading.skills if report.reading else ()
    spellings = (skill.quote for skill in skills if skill.name in wanted.names)
    return any(find_term(quote, name) for name in (*wanted.names, *spellings) if name)


def marked_posting(text: str, report: Report, marked: Sequence[MarkedAsk]) -> list[MarkedPassage]:
    reasons = report.screening.reasons if report.screening and report.screening.decision == "skip" else ()
    return [
        MarkedPassage(
            list(_pieces(passage.text, _spans(passage, marked))),
            passage.is_heading,
            any(reason.quote and reason.quote in passage.text for reason in reasons),
        )
        for passage in read_passages(text)
    ]


def _spans(passage: Passage, marked: Sequence[MarkedAsk]) -> list[tuple[int, int, MarkedAsk]]:
    """In order, and of two that start together the longer first. An ask may be part of a passage, or span several."""
    if passage.is_heading or passage.section in {"benefits", "legal"}:
        return []
    spans = []
    for item in marked:
        if (start := passage.text.find(item.ask.quote)) >= 0:
            spans.append((start, start + len(item.ask.quote), item))
        elif item.ask.quote.startswith(passage.text) or item.ask.quote.endswith(passage.text):
            spans.append((0, len(passage.text), item))
    return sorted(spans, key=lambda span: (span[0], -span[1]))


def _pieces(text: str, spans: Sequence[tuple[int, int, MarkedAsk]]) -> Iterator[Piece]:
    reached = 0
    for start, end, item in spans:
        if start >= reached:
            yield Piece(text[reached:start])
            yield Piece(text[start:end], item)
            reached = end
    yield Piece(text[reached:])
