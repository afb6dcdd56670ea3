"""Which of a pool's facts come closest to an ask. Likeness ranks well and judges badly, so it never settles one."""

import tomllib
from collections import Counter
from functools import cache
from math import sqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from hermes_resume.engine.match.gist import gist
from hermes_resume.language.likeness import Likeness, Vector, unit
from hermes_resume.language.stems import stems

_DATA = tomllib.loads(Path(__file__).with_name("abilities.toml").read_text(encoding="utf-8"))
_ABILITIES: list[dict[str, list[str]]] = _DATA["ability"]

# What is added to a fact's likeness to the ask: for their shared stems, and for resembling an ability's deeds.
_STEMS_WEIGHT, _DEEDS_WEIGHT = 0.25, 1.8
# An ask counts as being about an ability from the first likeness on, and as nothing more from the second.
_TOUCHES_ABILITY, _IS_ABILITY = 0.3, 0.55
_FULL_PULL = 0.25
_IS_PERSONAL, _IS_FILLER = 0.52, 0.7


class Closeness(NamedTuple):
    # One for each fact, in the pool's order.
    scores: Vector
    # It asks for something that any job might: communication, organisation, teamwork.
    is_general: bool
    is_personal: bool


class _Examples(NamedTuple):
    asked: Vector
    # Where each ability's rows of `asked` start.
    starts: list[int]
    personal: Vector
    fillers: Vector


@cache
def _examples(likeness: Likeness) -> _Examples:
    counts = [len(ability["asked"]) for ability in _ABILITIES]
    asked = likeness.example_vectors(gist(text) for ability in _ABILITIES for text in ability["asked"])
    personal = likeness.example_vectors(map(gist, _DATA["personal"]))
    fillers = likeness.example_vectors(_DATA["fillers"])
    return _Examples(asked, np.cumsum([0, *counts[:-1]]).tolist(), personal, fillers)


def is_filler(fact: str, likeness: Likeness) -> bool:
    """Anyone could write it of any job, so it resembles many asks and shows none."""
    return bool((_examples(likeness).fillers @ likeness.vector(fact)).max() >= _IS_FILLER)


class RankedPool:
    def __init__(self, facts: list[str], likeness: Likeness) -> None:
        self.likeness = likeness
        self._vectors = likeness.vectors(facts)
        self._stems = [stems(fact) for fact in facts]
        self._facts_with = Counter(stem for each in self._stems for stem in each)
        self._shows: dict[int, Vector] = {}

    def closeness(self, ask: str) -> Closeness:
        topic = gist(ask) or ask
        vector, examples = self.likeness.vector(topic), _examples(self.likeness)
        abilities = np.maximum.reduceat(examples.asked @ vector, examples.starts)
        pulls = np.clip(abilities - _TOUCHES_ABILITY, 0, None)
        scores = self._vectors @ vector + _STEMS_WEIGHT * self._shared_stems(topic)
        for ability in np.flatnonzero(pulls).tolist() if len(scores) else ():
            scores += _DEEDS_WEIGHT * pulls[ability] / max(pulls.sum(), _FULL_PULL) * self._showing(ability)
        is_personal = (examples.personal @ vector).max() >= max(_IS_PERSONAL, abilities.max())
        # Rounded, so that the last digits of another processor's arithmetic seldom change an order.
        return Closeness(scores.round(3), bool(abilities.max() >= _IS_ABILITY), bool(is_personal))

    def _shared_stems(self, topic: str) -> Vector:
        """A stem that few of the facts have says more about those that do."""
        wanted = stems(topic)
        shared = [sum(1 / sqrt(self._facts_with[stem]) for stem in wanted & each) for each in self._stems]
        return np.array(shared, np.float32) / np.float32(sqrt(len(wanted) or 1))

    def _showing(self, ability: int) -> Vector:
        """How much more than the pool's average each fact resembles the ability's deeds."""
        if ability not in self._shows:
            deeds = self.likeness.example_vectors(_ABILITIES[ability]["deeds"])
            alike = ((self._vectors @ deeds.T).max(axis=1) + self._vectors @ unit(deeds.mean(axis=0))) / 2
            self._shows[ability] = alike - alike.mean()
        return self._shows[ability]
