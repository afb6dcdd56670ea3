"""The questions whose answers would help most jobs, and the lines that may answer them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hermes_resume.engine.match.gist import gist
from hermes_resume.engine.match.holdings import Holdings, holdings_of
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.vocabulary import kind_of
from hermes_resume.language.likeness import MEANING, SHARED_WORDS, Likeness
from hermes_resume.language.stems import stems
from pool.confirming import EvidenceLine
from pool.doubts import doubt_about
from pool.ids import answer_id
from pool.schema.inputs import Inputs

# How alike an ask must be to a question's first wording to join it.
_SAME_QUESTION = {MEANING: 0.62, SHARED_WORDS: 0.55}
# Embedding is the slow part. The rest are grouped by their words alone, and move up as others are answered.
MOST_COMPARED = 800
# A person answers only for wordings that they have read.
MOST_WORDINGS = 20
_FACTS_OFFERED = 4
_NOTES_OFFERED = 2
_NOTE_BEARS_ON_IT = 0.25
# The other kinds limit a claim or are private.
_NOTES_OF_DEEDS = frozenset({"aside", "other", "context", "metrics", "strong_proof"})


class JobAsks(NamedTuple):
    run: str
    title: str
    company: str
    asks: tuple[Ask, ...]


@dataclass
class Wording:
    """One ask, as one or more jobs put it."""

    ask: Ask
    # Positions in the list of jobs.
    jobs: set[int] = field(default_factory=set)
    required_by: set[int] = field(default_factory=set)


class InterviewQuestion(NamedTuple):
    # The most typical first.
    wordings: list[Wording]

    @property
    def subject(self) -> str:
        first = self.wordings[0].ask
        return ", ".join(first.missing) or first.quote

    @property
    def jobs(self) -> int:
        return len({job for wording in self.wordings for job in wording.jobs})

    @property
    def required_by(self) -> int:
        return len({job for wording in self.wordings for job in wording.required_by})


class Improvement(NamedTuple):
    job: JobAsks
    met_before: int
    met: int


def questions(inputs: Inputs, jobs: Sequence[JobAsks], likeness: Likeness, as_of: date) -> list[InterviewQuestion]:
    """The one that most jobs ask comes first. Names are never grouped by meaning: Excel is not Access."""
    by_name: dict[frozenset[str], list[Wording]] = defaultdict(list)
    by_words: dict[frozenset[str], list[Wording]] = defaultdict(list)
    for wording in _unanswered(inputs, jobs, as_of):
        if wording.ask.missing:
            by_name[frozenset(wording.ask.missing)].append(wording)
        else:
            by_words[_words(wording.ask.quote)].append(wording)
    alike = _commonest_first(by_words)
    groups = [*by_name.values(), *_by_meaning(alike[:MOST_COMPARED], likeness), *alike[MOST_COMPARED:]]
    found = (InterviewQuestion(group[:MOST_WORDINGS]) for group in groups)
    return sorted(found, key=lambda question: (-question.jobs, -question.required_by))


def closest_lines(
    inputs: Inputs, quotes: Sequence[str], jobs: Sequence[JobAsks], likeness: Likeness
) -> tuple[list[EvidenceLine], list[EvidenceLine]]:
    """Facts, then notes. The runs' own evidence leads, and likeness adds what has been written since."""
    wanted = likeness.vectors(gist(quote) or quote for quote in quotes).mean(axis=0)
    asks = [ask for job in jobs for ask in job.asks if ask.quote in quotes]
    cited = Counter(fact.id for ask in asks for fact in ask.evidence[:2])

    def closest(lines: Iterable[EvidenceLine], floor: float) -> list[EvidenceLine]:
        scored = [
            (float(likeness.vector(line.item.text) @ wanted) + cited[line.item.id] / max(len(asks), 1), line)
            for line in lines
        ]
        return [line for score, line in sorted(scored, key=lambda pair: -pair[0]) if score > floor]

    facts = (EvidenceLine(*placed) for placed in inputs.placed_facts() if not placed.fact.hidden)
    return closest(facts, 0)[:_FACTS_OFFERED], closest(usable_notes(inputs), _NOTE_BEARS_ON_IT)[:_NOTES_OFFERED]


def usable_notes(inputs: Inputs) -> Iterator[EvidenceLine]:
    for entry in inputs.entries:
        for role in entry.roles:
            notes = (note for note in role.notes if note.kind in _NOTES_OF_DEEDS and not doubt_about(note.text))
            yield from (EvidenceLine(entry, role, note) for note in notes)


def improvements(before: Inputs, after: Inputs, jobs: Sequence[JobAsks]) -> list[Improvement]:
    """The jobs that have more asks met by the later answers."""
    then, now = ({answer.id: answer.has for answer in inputs.answers} for inputs in (before, after))
    # A run that was made since already counts the new answers.
    then = dict.fromkeys(now, False) | then
    found = (Improvement(job, _count_met(job, then), _count_met(job, now)) for job in jobs)
    return [item for item in found if item.met > item.met_before]


def _count_met(job: JobAsks, answers: Mapping[str, bool]) -> int:
    return sum(answers.get(answer_id(ask.quote), ask.answer == "met") for ask in job.asks)


def _unanswered(inputs: Inputs, jobs: Sequence[JobAsks], as_of: date) -> Iterable[Wording]:
    visible = {placed.fact.id for placed in inputs.placed_facts() if not placed.fact.hidden}
    # A yes no longer counts once every fact that it named is hidden or removed.
    answered = {answer.id for answer in inputs.answers if not answer.facts or visible.intersection(answer.facts)}
    holdings = holdings_of(inputs, as_of)
    is_settled = lru_cache(maxsize=None)(lambda name: _is_settled(name, holdings))
    wordings: dict[str, Wording] = {}
    for position, job in enumerate(jobs):
        for ask in job.asks:
            if ask.answer == "met" or ask.is_personal or (key := answer_id(ask.quote)) in answered:
                continue
            if ask.missing and all(map(is_settled, ask.missing)):
                continue
            wording = wordings.setdefault(key, Wording(ask))
            wording.jobs.add(position)
            if ask.priority == "required":
                wording.required_by.add(position)
    return sorted(wordings.values(), key=lambda wording: (-len(wording.jobs), len(wording.ask.quote)))


def _is_settled(name: str, holdings: Holdings) -> bool:
    """Shown by something added since the run, or never to be claimed."""
    return holdings.is_barred(name) or holdings.proof(name, kind_of(name) or "tool", "").standing != "gap"


@lru_cache(maxsize=16384)
def _words(quote: str) -> frozenset[str]:
    return frozenset(stems(gist(quote))) or frozenset([quote])


def _commonest_first(by_words: Mapping[frozenset[str], list[Wording]]) -> list[list[Wording]]:
    """By number of jobs, then by how common their words are: an ask in rare words is unlikely to match another."""
    uses = Counter(word for words in by_words for word in words)
    order = sorted(
        by_words,
        key=lambda words: (-InterviewQuestion(by_words[words]).jobs, -sum(uses[w] for w in words) / len(words)),
    )
    return [by_words[words] for words in order]


def _by_meaning(groups: Sequence[list[Wording]], likeness: Likeness) -> Iterator[list[Wording]]:
    """An ask must resemble its group's first wording, so that a chain of near matches can't join two subjects."""
    vectors = likeness.vectors(gist(group[0].ask.quote) or group[0].ask.quote for group in groups)
    scores = (vectors @ vectors.T).round(3)
    np.fill_diagonal(scores, 2)
    is_near = scores >= _SAME_QUESTION[likeness.name]
    reach = (is_near * scores) @ np.array([InterviewQuestion(group).jobs for group in groups])
    is_free = np.ones(len(groups), bool)
    for centre in np.argsort(-reach, kind="stable"):
        if is_free[centre]:
            members = sorted(np.flatnonzero(is_near[centre] & is_free), key=lambda other: -scores[centre, other])
            is_free[members] = False
            yield [wording for member in members for wording in groups[int(member)]]
