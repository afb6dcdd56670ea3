"""Verb forms and parts of speech, from LemmInflect. Words are in lower case, and may have a prefix like "co-"."""

import gzip
import re
from functools import cache
from importlib.metadata import distribution
from typing import NamedTuple

AUXILIARIES = frozenset(
    {"am", "is", "are", "was", "were", "be", "been", "has", "have", "had"}
    | {"will", "would", "shall", "should", "can", "could", "may", "might", "must"}
)
# For verbs too new for the table, such as "onboarded". "Need" and "speed" only look past.
_REGULAR_PAST = re.compile(r"[a-z]{2,}(?<!e)ed")


class _Forms(NamedTuple):
    base_of_present: dict[str, str]
    base_of_past: dict[str, str]
    ing_of_past: dict[str, str]
    past_of_participle: dict[str, str]


def _table() -> str:
    # Through LemmInflect's own functions, the same table takes over ten times as long to load.
    table = distribution("lemminflect").locate_file("lemminflect/resources/infl_lu.csv.gz")
    with table.open("rb") as file:  # type: ignore[attr-defined]
        return gzip.decompress(file.read()).decode()


@cache
def _nouns() -> frozenset[str]:
    rows = (line.replace(",noun,", "/") for line in _table().splitlines() if ",noun," in line)
    return frozenset(noun for row in rows for noun in row.split("/"))


@cache
def _forms() -> _Forms:
    forms, text = _Forms({}, {}, {}, {}), _table()
    for base, *row in (line.replace(",verb,", ",").split(",") for line in text.splitlines() if ",verb," in line):
        pasts, participles, ings, thirds = (spellings.split("/") for spellings in row)
        forms.base_of_present.update(dict.fromkeys([base, *ings, *thirds], base))
        forms.base_of_past.update(dict.fromkeys(pasts, base))
        forms.ing_of_past.update(dict.fromkeys(pasts, ings[0]))
        if participles[0] not in pasts:
            forms.past_of_participle[participles[0]] = pasts[0]
    for mapping in forms:
        mapping.pop("", None)
    return forms


def is_past(word: str) -> bool:
    verb = word.rpartition("-")[2]
    return _REGULAR_PAST.fullmatch(verb) is not None or (verb in _forms().ing_of_past and verb not in AUXILIARIES)


def is_present(word: str) -> bool:
    """True for "audit", "audits" and "auditing"."""
    return word.rpartition("-")[2] in _forms().base_of_present


def is_plain(word: str) -> bool:
    """True for "audit" alone."""
    verb = word.rpartition("-")[2]
    return _forms().base_of_present.get(verb) == verb


def is_also_noun(word: str) -> bool:
    """True for "audit" and "audits", and not for "prepare"."""
    return word.rpartition("-")[2] in _nouns()


def parts_of_speech(word: str) -> set[str]:
    """Such as "NOUN" and "ADJ". Empty for a word that isn't in the dictionary."""
    # Its tables take a moment to load, and only a letter needs them.
    from lemminflect import getAllLemmas

    return set(getAllLemmas(word.lower()))


def is_countable(noun: str) -> bool:
    """True for a singular that needs an article, such as "tool", and not for "software"."""
    from lemminflect import getAllInflections

    plurals = getAllInflections(noun, upos="NOUN").get("NNS", ())
    return bool(plurals) and noun not in plurals


def base_of_past(word: str) -> str | None:
    """None where the word is also a verb of its own, as "found" and "ground" are."""
    return None if word in _forms().base_of_present else _forms().base_of_past.get(word)


def past_of_participle(word: str) -> str | None:
    prefix, hyphen, verb = word.rpartition("-")
    if past := _forms().past_of_participle.get(verb):
        return prefix + hyphen + past
    return word if is_past(word) else None


def ing_form(past: str) -> str:
    prefix, hyphen, verb = past.rpartition("-")
    return prefix + hyphen + (_forms().ing_of_past.get(verb) or f"{verb.removesuffix('ed')}ing")
