"""Words that postings capitalise without naming anything."""

import re
from functools import cache, lru_cache
from pathlib import Path

from hermes_resume.language.stems import stem
from hermes_resume.language.words import word_set

_ORDINARY_ENDING = re.compile(
    r"[a-z]{3}(?:ing|tions?|sions?|ments?|ity|ities|[ae]nces?|ness|ships?|ical|ally|ous|ists?|ology|ologies|ated|ized)$"
)
# The stemmer leaves "trainer" and "editor" whole, so they are looked up as "training" and "editing".
_DOER = re.compile(r"(?<=...)[eo]rs?$")


@cache
def word_list(name: str) -> frozenset[str]:
    return word_set(Path(__file__).with_name("words") / f"{name}.txt")


def is_filler(word: str) -> bool:
    """A word that stands before or after a name and is no part of it: "Valid", "Strong", "Required"."""
    return word.lower() in word_list("fillers")


@lru_cache(maxsize=8192)
def is_ordinary(word: str) -> bool:
    if "-" in word:
        return all(len(part) < 3 or is_ordinary(part) for part in word.split("-"))
    if word.removesuffix("s").replace(".", "") in word_list("abbreviations") or word in word_list("abbreviations"):
        return True
    lowered = word.lower()
    if word[1:] != lowered[1:] and not word.isupper():
        return False
    return bool(_ORDINARY_ENDING.search(lowered)) or _is_listed(lowered) or _is_listed(_DOER.sub("ing", lowered))


def _is_listed(word: str) -> bool:
    """Listed, or a longer form of a listed word. "Excel" is no form of "excellent", though they share a stem."""
    return any(word == listed or len(word) > len(listed) for listed in _listed_by_stem().get(stem(word), ()))


@cache
def _listed_by_stem() -> dict[str, list[str]]:
    listed: dict[str, list[str]] = {}
    for word in word_list("ordinary") | word_list("fillers"):
        listed.setdefault(stem(word), []).append(word)
    return listed
