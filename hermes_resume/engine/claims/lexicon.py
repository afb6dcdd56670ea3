"""The checker's word lists, and the stems by which words are compared."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from hermes_resume.engine.folding import fold
from hermes_resume.language.verbs import ing_form, past_of_participle
from hermes_resume.language.words import read_word_list

Phrase = tuple[str, ...]

_PLURAL = re.compile(r"(?<=\w\w)(?<![su])s$")
_SUFFIX = re.compile(r"(?:(?<=\w{4})(?:ation|ion|ment|ly)|(?<=\w\w)(?:ing|(?<!e)ed))$")
_DOUBLED = re.compile(r"(?<=\w\w)([a-z])\1$")
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=(?:e|ed|es|ing|ation)$)")


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


LISTS = read_toml("words.toml")


def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


@cache
def pattern(name: str) -> re.Pattern[str]:
    return whole_words(LISTS["patterns"][name])


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset(LISTS[name].split())


@cache
def stems_of(name: str) -> frozenset[str]:
    return frozenset(map(stem, listed(name)))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Never cut to a fixed length, as stems for ranking are: "internal" must not allow "international"."""
    word = _BRITISH.sub("z", fold(word))
    if word.removesuffix("s") in listed("unstemmed") or word in listed("unstemmed"):
        return re.sub(r"y$", "i", word.removesuffix("s"))
    past = past_of_participle(word)
    word = ing_form(past) if past else _PLURAL.sub("", word)
    word = _SUFFIX.sub("", word)
    if len(word) > 2:
        word = re.sub(r"y$", "i", word.removesuffix("e"))
    return _DOUBLED.sub(r"\1", word.removesuffix("at") if len(word) > 5 else word)


@cache
def licences() -> dict[Phrase, set[Phrase]]:
    """For each word or phrase, those that it allows."""
    return _read_licences(Path(__file__).with_name("licences").glob("*.txt"))


@cache
def verb_kinds() -> dict[Phrase, set[Phrase]]:
    """For each verb, those that may stand for it on the same object."""
    return _read_licences([Path(__file__).with_name("verb_kinds.txt")])


def _read_licences(files: Iterable[Path]) -> dict[Phrase, set[Phrase]]:
    allowed: dict[Phrase, set[Phrase]] = defaultdict(set)
    for line in (line for file in files for line in read_word_list(file)):
        kinds, is_broader, broader = line.partition(" : ")
        equals, _, weaker = kinds.partition(" > ")
        for phrase in equals.split():
            allowed[_phrase(phrase)].update(map(_phrase, (broader if is_broader else f"{equals} {weaker}").split()))
    return dict(allowed)


def _phrase(text: str) -> Phrase:
    return tuple(map(stem, re.split("[_-]", text)))
