"""The few lines of the resume that answer the most of what the posting asks for."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hermes_resume.engine.letter.support import claim_faults
from hermes_resume.engine.letter.values import Sentence
from hermes_resume.engine.letter.voice import in_first_person
from hermes_resume.engine.select.limits import names
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Citation, Line
from hermes_resume.engine.write.joining import spoken_facts
from pool.schema.evidence import Entry
from pool.schema.inputs import Inputs, PlacedFact

_WEIGHTS = {"required": 3.0, "preferred": 2.0, "mentioned": 1.0}
# The share of its weight that a requirement has in a line that shows it without naming it.
_IMPLIED = 0.4
# A line's worth apart from what it answers: for a job rather than a project, and for opening no new paragraph.
_FROM_A_JOB, _SAME_ROLE = 1.0, 1.5
# Taken off for each line above it on the resume, which puts the recent and the strong first.
_LOWER_DOWN = 0.15
_MOST_ROLES, _MOST_IN_A_ROLE, _MOST_LINES, _MOST_WORDS = 3, 3, 6, 180


class Example(NamedTuple):
    line: Line
    source: PlacedFact
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.claim for sentence in self.sentences)


def choose_examples(report: Report, inputs: Inputs) -> list[Example]:
    """In the resume's order."""
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    work = (line for line in report.lines if _tells_of_work(pool[line.id].entry))
    spoken = (_example(line, [pool[cited.id] for cited in line.facts], inputs) for line in work)
    examples = [example for example in spoken if example]
    worth = {example: _worth(example, report.requirements) for example in examples}
    chosen: list[Example] = []
    answered: set[str] = set()

    def gain(example: Example) -> float:
        new = sum(weight for label, weight in worth[example].items() if label not in answered)
        is_beside = any(other.line.role == example.line.role for other in chosen)
        place = examples.index(example)
        return new + _FROM_A_JOB * example.source.entry.is_job + _SAME_ROLE * is_beside - _LOWER_DOWN * place

    while fitting := [example for example in examples if _fits(example, chosen)]:
        chosen.append(max(fitting, key=gain))
        answered.update(worth[chosen[-1]])
    return sorted(chosen, key=examples.index)


def _tells_of_work(entry: Entry) -> bool:
    """A grade or a prize makes no sentence about what the person did."""
    return not entry.section.is_record or (entry.type == "volunteering" and bool(entry.label))


def _example(line: Line, cited: Sequence[PlacedFact], inputs: Inputs) -> Example | None:
    """In the candidate's words or their approved wording, never a model's."""
    facts = [placed.fact for placed in cited]
    said = spoken_facts(facts)
    sentences: list[Sentence] = []
    for fact in said:
        claim = in_first_person(fact.wording or fact.text, continues=bool(sentences))
        # A sentence leans on those before it, and a wording may speak for the whole line.
        sources = cited if fact.wording else cited[: facts.index(fact) + 1]
        if claim is None:
            return None
        citations = tuple(Citation(id=placed.fact.id, text=placed.fact.text) for placed in sources)
        sentences.append(Sentence(claim=claim, facts=citations))
    is_supported = not any(claim_faults(sentence, inputs) for sentence in sentences)
    return Example(line, cited[0], tuple(sentences)) if is_supported else None


def _worth(example: Example, requirements: Sequence[Requirement]) -> dict[str, float]:
    return {
        wanted.label: _WEIGHTS[wanted.priority]
        * (1 if any(names(example.text, name) for name in wanted.names) else _IMPLIED)
        for wanted in requirements
        if wanted.label in example.line.answers
    }


def _fits(example: Example, chosen: Sequence[Example]) -> bool:
    together = [*chosen, example]
    by_role = Counter(each.line.role for each in together)
    return (
        example not in chosen
        and {each.line.id for each in together}.issuperset(example.line.needs)
        and len(together) <= _MOST_LINES
        and len(by_role) <= _MOST_ROLES
        and by_role[example.line.role] <= _MOST_IN_A_ROLE
        and sum(len(each.text.split()) for each in together) <= _MOST_WORDS
    )
