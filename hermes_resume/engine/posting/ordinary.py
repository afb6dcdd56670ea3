"""Words that postings capitalise without naming anything."""

import re
from functools import cache, lru_cache
from pathlib import Path

from hermes_resume.language.words import read_word_list

_ORDINARY_ENDING = re.compile(
    r"[a-z]{3}(?:ing|tions?|sions?|ments?|ity|ities|[ae]nces?|ness|ships?|ical|ally|ous|ists?|ology|ologies|ated|ized)$"
)
_INFLECTIONS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"), ("ly", ""))
_DERIVATIONS = (("er", ""), ("er", "e"), ("ers", ""), ("ers", "e"), ("or", ""), ("or", "e"), ("al", ""), ("ful", ""))


@cache
def word_list(name: str) -> frozenset[str]:
    lines = read_word_list(Path(__file__).with_name("words") / f"{name}.txt")
    return frozenset(word for line in lines for word in line.split())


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
    stems = [lowered[: -len(end)] + restored for end, restored in _INFLECTIONS + _DERIVATIONS if lowered.endswith(end)]
    is_listed = any(stem in word_list("ordinary") or stem in word_list("fillers") for stem in (lowered, *stems))
    return is_listed or bool(_ORDINARY_ENDING.search(lowered))
