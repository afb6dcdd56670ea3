"""The asks that a letter answers, and the resume's lines that it answers them with."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hermes_resume.engine.gate.truth import forbidden_in
from hermes_resume.engine.letter.support import claim_faults
from hermes_resume.engine.letter.values import Sentence
from hermes_resume.engine.letter.voice import in_first_person, of_studies
from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.select.impact import impact
from hermes_resume.engine.select.wants import brands
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Citation, Line
from hermes_resume.engine.write.joining import spoken_facts
from hermes_resume.language.stems import stems
from pool.schema.inputs import Inputs, PlacedFact

MOST_ASKS = 3
_MOST_RESULTS = 3
_MOST_LINES, _MOST_WORDS = 7, 170
# Past this, an ask is a paragraph of the posting, and too long to say back.
_LONGEST_ASK = 25
# A line bears on an ask if it names this share of its subject, of which only so many words count.
_TELLING, _MOST_SUBJECT_WORDS = 0.4, 4


class Example(NamedTuple):
    line: Line
    source: PlacedFact
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.claim for sentence in self.sentences)

    @property
    def has_figure(self) -> bool:
        return any(map(str.isdigit, self.text))

    @property
    def is_fragment(self) -> bool:
        """It takes a lead-in to be a sentence, and reads the worse for it."""
        return bool(self.sentences[0].frame)


class Point(NamedTuple):
    """A paragraph. The one that tells further results has no ask."""

    ask: Ask | None
    examples: tuple[Example, ...]


def choose_points(report: Report, inputs: Inputs, job: str) -> list[Point]:
    """The strongest first. No line is told twice."""
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    spoken = (_example(line, [pool[cited.id] for cited in line.facts], inputs) for line in report.lines)
    untold = [example for example in spoken if example]
    asks = [ask for ask in report.asks if _can_be_answered(ask, inputs)]
    points: list[Point] = []
    while len(points) < MOST_ASKS and (offers := _offers(asks, untold)):
        ask, shown = max(offers, key=lambda offer: _strength(offer[0], offer[1], job))
        asks.remove(ask)
        if fitting := _fitting(shown[:1], points):
            points.append(Point(ask, fitting))
            untold.remove(shown[0])
    # Second lines come last, so that none takes the only evidence for a later ask.
    for place, point in enumerate(points):
        further = [each for each in _proofs(point.ask, untold) if each.has_figure] if point.ask else []
        for example in _fitting(further[:1], points):
            points[place] = point._replace(examples=(*point.examples, example))
            untold.remove(example)
    if results := _fitting(_results(untold, points, job), points):
        points.append(Point(None, results))
    return points


def _offers(asks: Sequence[Ask], untold: Sequence[Example]) -> list[tuple[Ask, list[Example]]]:
    """An ask that has a choice leaves alone the only line that another has."""
    offers = [(ask, shown) for ask in asks if (shown := _proofs(ask, untold))]
    needed = [shown[0] for _, shown in offers if len(shown) == 1]
    return [(ask, sorted(shown, key=lambda each: each in needed)) for ask, shown in offers]


def _example(line: Line, cited: Sequence[PlacedFact], inputs: Inputs) -> Example | None:
    """In the candidate's words or their approved wording, never a model's."""
    entry, role, _ = cited[0]
    # A prize or a hobby makes no sentence about what the person did.
    if not entry.label or (entry.section.is_record and entry.type not in {"volunteering", "education", "other"}):
        return None
    names = [skill for group in inputs.profile.skills.provable.values() for skill in group]
    facts = [placed.fact for placed in cited]
    sentences: list[Sentence] = []
    for fact in spoken_facts(facts):
        text = fact.wording or fact.text
        if entry.type == "education":
            spoken = of_studies(text)
        else:
            spoken = in_first_person(text, continues=bool(sentences), ongoing=role.period.ongoing, names=names)
        if spoken is None:
            return None
        # A sentence leans on those before it, and a wording may speak for the whole line.
        sources = cited if fact.wording else cited[: facts.index(fact) + 1]
        citations = tuple(Citation(id=placed.fact.id, text=placed.fact.text) for placed in sources)
        sentences.append(Sentence(frame=spoken.lead_in.capitalize(), claim=spoken.claim, facts=citations))
    is_supported = not any(claim_faults(sentence, inputs) for sentence in sentences)
    return Example(line, cited[0], tuple(sentences)) if is_supported else None


def _can_be_answered(ask: Ask, inputs: Inputs) -> bool:
    """To say back an ask that names something missing or barred would hint at having it."""
    is_clean = not ask.missing and not any(forbidden_in([ask.quote], inputs))
    return ask.answer in {"met", "likely"} and is_clean and len(ask.quote.split()) <= _LONGEST_ASK


def _proofs(ask: Ask, examples: Sequence[Example]) -> list[Example]:
    """Best first. Where a title is what shows the ask, so does the work done under it."""
    by_fact = {cited.id: example for example in examples for cited in example.line.facts}
    close = [by_fact[cited.id] for cited in ask.evidence if cited.id in by_fact]
    proofs = [by_fact[cited.id] for cited in ask.evidence[: ask.proofs] if cited.id in by_fact]
    if ask.basis == "person":
        return list(dict.fromkeys(proofs))
    titled = [example for example in (*close, *examples) if example.has_figure and _title_shows(ask, example)]
    named = [example for example in examples if _names_what_is_held(ask, example)]

    def is_telling(example: Example) -> bool:
        """Likeness always finds something, so a line needs a second sign that it bears on the ask."""
        is_closest = ask.evidence[0] in example.line.facts if ask.evidence else False
        is_probable = is_closest and example.has_figure and impact(example.line.text) > 0
        is_probable = is_probable and (ask.is_general or bool(ask.held))
        is_sure = example in proofs and (ask.answer == "met" or is_probable)
        return is_sure or example in (*titled, *named) or bool(_overlap(ask, _said(example)))

    found = filter(is_telling, dict.fromkeys([*named, *titled, *proofs, *close]))
    return sorted(found, key=lambda each: -_overlap(ask, _said(each)))


def _names_what_is_held(ask: Ask, example: Example) -> bool:
    """Whole, or by its brand alone: "Tessel" for "Tessel CRM", but not where that opens another name."""
    names = (*ask.held, *brands(ask))
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w| [A-Z])", _said(example)) for name in names)


def _title_shows(ask: Ask, example: Example) -> bool:
    entry, role, _ = example.source
    is_named = any(role.title in held for held in ask.held) if ask.held else _overlap(ask, role.title) > 0
    return entry.is_job and bool(role.title) and is_named


def _said(example: Example) -> str:
    """A project's name says what it was made with."""
    entry = example.source.entry
    return f"{example.text} {entry.label}" if entry.section.is_project else example.text


def _overlap(ask: Ask, text: str) -> float:
    """How much of the ask's subject the text names, up to 1. Too little to tell is 0."""
    subject = stems(gist(ask.quote))
    share = len(subject & stems(text)) / max(min(len(subject), _MOST_SUBJECT_WORDS), 1)
    return min(share, 1) if share >= _TELLING else 0


def _strength(ask: Ask, shown: Sequence[Example], job: str) -> float:
    """Of equals, the one that the posting lists first wins."""
    best = shown[0]
    return (
        2 * (ask.priority == "required")
        + 2 * (ask.answer == "met")
        + 3 * _overlap(ask, _said(best))
        + 2 * _title_shows(ask, best)
        + 1 * (not ask.is_general)
        + 1 * best.has_figure
        + 1 * (best.source.entry.type != "education")
        + 1 * bool(stems(job) & stems(gist(ask.quote)))
    )


def _results(untold: Sequence[Example], points: Sequence[Point], job: str) -> list[Example]:
    """From the one role that has most left to say for the job, and with figures unless nothing else is told."""
    told = [example.line.role for point in points for example in point.examples]
    work = [each for each in untold if each.source.entry.type != "education" and not each.line.needs]
    by_role: dict[str, list[Example]] = {}
    for each in work:
        if each.has_figure or not points:
            by_role.setdefault(each.line.role, []).append(each)

    def bearing(lines: Sequence[Example]) -> int:
        title_fits = bool(stems(job) & stems(lines[0].source.role.title))
        return 2 * title_fits + (lines[0].line.role in told) + sum(len(each.line.answers) for each in lines)

    # A role that has nothing to do with the job comes up only where there is nothing else to tell.
    roles = [lines for lines in by_role.values() if bearing(lines) or not points]
    best = max(roles, key=lambda lines: bearing(lines) + sum(each.has_figure for each in lines), default=[])
    return sorted(best, key=lambda each: (not each.has_figure, each.is_fragment))[
        : _MOST_RESULTS - (len(points) == MOST_ASKS)
    ]


def _fitting(examples: Sequence[Example], points: Sequence[Point]) -> tuple[Example, ...]:
    told = [example for point in points for example in point.examples]
    kept: list[Example] = []
    for example in examples:
        together = [*told, *kept, example]
        if len(together) <= _MOST_LINES and sum(len(each.text.split()) for each in together) <= _MOST_WORDS:
            kept.append(example)
    return tuple(kept)
