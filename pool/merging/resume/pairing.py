"""Pairs a resume's texts with the set-up's texts that say the same."""

import re
from collections.abc import Hashable, Iterable
from typing import TypeVar

from hermes_resume.language.likeness import MEANING, SHARED_WORDS, available_likeness, likeness_named

Theirs = TypeVar("Theirs", bound=Hashable)
Ours = TypeVar("Ours", bound=Hashable)

# A wrong pair costs a click, and a missed one prints a claim twice, so these are low.
_LEAST = {MEANING: 0.65, SHARED_WORDS: 0.45}


def closeness(one: str, other: str) -> float:
    """0 unless one text may be the other, reworded."""
    scores = {name: likeness_named(name).between(one, other) for name in (SHARED_WORDS, available_likeness())}
    return max(scores.values()) if any(score >= _LEAST[name] for name, score in scores.items()) else 0


def numbers(text: str) -> list[str]:
    return re.findall(r"\d+(?:[.,]\d+)*", text)


def best_pairs(scored: Iterable[tuple[float, Theirs, Ours]]) -> dict[Theirs, Ours]:
    """The closest first, and nothing in two pairs. A score of 0 is no pair."""
    pairs: dict[Theirs, Ours] = {}
    for score, theirs, ours in sorted(scored, key=lambda row: -row[0]):
        if score and theirs not in pairs and ours not in pairs.values():
            pairs[theirs] = ours
    return pairs
