"""Words that keep a sentence off the page, whatever else it says."""

import re
from itertools import takewhile

from pool.sentences.lexicon import pattern, straighten, words

_NEGATION = re.compile(r"\b(?:not|never|cannot|nobody|no one|nothing|none|neither)\b(?!-)|n't\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[,;:()—–]| - ")
_NEXT_VERB = re.compile(r"(?:\band|\bthen|[,;]) (?:I |we )?(?:then |soon |later |eventually |promptly )?")
_MY = re.compile(r"(?:^My|\bmy) (?=((?:[\w-]{1,30}(?: |\b)){1,4}))")
# In "a guide for clerks who don't code" the negation describes others, and takes nothing back.
_ABOUT_OTHERS = re.compile(
    r"\b(?:who|whose|that|so|where|whether|why|what|if|ensur\w+|sure|confirm\w*|verif\w+)\b(?! (?:I|we)\b)",
    re.IGNORECASE,
)


def is_private(text: str) -> bool:
    if text.endswith("?") or "~~" in text:
        return True
    return bool(pattern("private").search(_without_fates(text))) or not all(map(_is_of_work, _MY.findall(text)))


def is_admission(text: str) -> bool:
    """Worded as a deed, and nothing to tell an employer: "Took the blame for the outage"."""
    text = straighten(text).removeprefix("I ")
    return bool(pattern("admissions").match(text)) and not pattern("gains").search(text)


def has_caveat(text: str) -> bool:
    if _ends_badly(straighten(text)):
        return True
    text = pattern("not_caveats").sub(" ", _without_fates(text))
    return bool(pattern("caveats").search(text)) or any(map(_takes_back, _CLAUSE_BREAK.split(text)))


def _is_of_work(owned: str) -> bool:
    """The words after a "my" name part of the job, as in "my night crew", and not in "my exit"."""
    named = takewhile(lambda word: word not in words("function_words"), owned.lower().removeprefix("own ").split())
    return any(word in words("mine") or word.removesuffix("s") in words("works") for word in named)


def _ends_badly(text: str) -> bool:
    return any(pattern("ends").match(text, joint.end()) for joint in _NEXT_VERB.finditer(text))


def _without_fates(text: str) -> str:
    """A thing that the candidate made keeps its fate: in "Wrote plans that were rejected" that is the caveat."""
    text = straighten(text)
    has_made_it = not words("making_verbs").isdisjoint(text.lower().split()[:2])
    return pattern("fates").sub(lambda fate: fate[0] if has_made_it and "who " not in fate[0] else "others", text)


def _takes_back(clause: str) -> bool:
    negation = _NEGATION.search(clause)
    return negation is not None and not _ABOUT_OTHERS.search(clause, 0, negation.start())
