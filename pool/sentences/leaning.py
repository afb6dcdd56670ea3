"""Sentences that make no sense alone, and the earlier sentence that each one needs."""

import re
from collections.abc import Sequence

from pool.sentences.actions import is_action, is_person
from pool.sentences.lexicon import any_of, is_past, pattern, straighten, tokens, words

_WORK = re.compile(rf"\bthe ({any_of('works')})s?\b", re.IGNORECASE)
_DEFINITE = re.compile(r"\bthe ([\w-]+)", re.IGNORECASE)
_MAKES_A_THING = re.compile(rf"(?:I )?(?:\w+ ){{0,2}}{any_of('making_verbs')} (?:an?|the) ", re.IGNORECASE)
_POINTERS = {"it", "its", "them", "this", "these", "him", "there"}


def leans_on_neighbour(text: str) -> bool:
    text = pattern("not_pointers").sub("so", straighten(text))
    if pattern("leaning").match(text) or _points_outside(text):
        return True
    return not is_action(text) and bool(_WORK.match(text) or pattern("uptake").search(text))


def introduces(text: str, earlier: Sequence[str]) -> int | None:
    """The position in `earlier` of the latest sentence that names what `text` calls "the handout"."""
    nouns = {noun.lower() for noun in _WORK.findall(text) or _DEFINITE.findall(text)}
    if is_action(text) or _points_outside(text):
        return None
    return next((i for i in reversed(range(len(earlier))) if nouns.intersection(tokens(earlier[i].lower()))), None)


def makes_a_thing(text: str) -> bool:
    return bool(_MAKES_A_THING.match(text))


def _points_outside(text: str) -> bool:
    """A pronoun in the first clause has nothing before it in the sentence to stand for."""
    said = [token.lower() for token in tokens(text) if token not in {"IT", "ITS"}]
    verb_at = 1 if said[:1] in (["i"], ["we"]) else 0
    for position, word in enumerate(said):
        if word in _POINTERS:
            return not _stands_for_object(said[verb_at:position], word)
        joins_two_verbs = word == "and" and position <= verb_at + 2 and said[position + 2 : position + 3] == ["it"]
        stays_in_clause = (position == verb_at and is_past(word)) or said[position : position + 2] == ["how", "to"]
        opens_clause = word in words("clause_openers") and not stays_in_clause
        if (opens_clause or word in {"and", ",", ";", ":", "("}) and not joins_two_verbs:
            return False
    return False


def _stands_for_object(before: list[str], pointer: str) -> bool:
    """As in "Rewrote the parser to make it faster", but not "Trained the clerk to refresh it"."""
    if len(before) < 3 or pointer in {"this", "these"}:
        return False
    if pointer == "its" or before[-1].endswith("ing"):
        return True
    return "to" in before[-3:-1] and (pointer == "them" or not any(map(is_person, before)))
