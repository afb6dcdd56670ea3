"""Job titles, compared by their head noun and speciality: "Sr. Back-End Developer" is a Software Engineer."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from hermes_resume.language.words import TERM, fold

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_HEADS = frozenset(_DATA["heads"].split())
_PROFESSIONS = frozenset(_DATA["professions"].split())
_FILLER = frozenset(_DATA["filler"].split())
_RANKS = frozenset(_DATA["ranks"].split())
_GENERAL = frozenset(_DATA["general"].split())
_TRADES: dict[str, str] = _DATA["trades"]
_SPELLINGS = {
    tuple(spelling.split()): tuple(meaning.split())
    for meaning, spellings in _DATA["spellings"].items()
    for spelling in spellings.split(", ")
}
_LONGEST_SPELLING = max(map(len, _SPELLINGS))
_KINDS = {broad: frozenset(narrow.split()) for broad, narrow in _DATA["kinds"].items()}
_FAMILIES = [family.split(", ") for family in _DATA["families"]]

_BREAK = re.compile(r"[,;:/|()\[\]–—&]| -|- |\b(?:and|or|of|for|to|in|at|with)\b")
_ASIDE = re.compile(r"[,:|(\[–—]| - ")


class _Title(NamedTuple):
    words: frozenset[str]
    # Its words and the broader ones that they imply: "ios" brings "mobile" and "software".
    meanings: frozenset[str]
    # The nouns that say what the person is. In "Nurse Recruiter" that is the recruiter alone.
    heads: frozenset[str]


def title_matches(title: str, role: str) -> bool:
    """Whether the title is that role or a speciality of it, at any level."""
    offered, wanted = _parse(title), _parse(role)
    if not wanted.words:
        return bool(role.strip()) and fold(title).split() == fold(role).split()
    return wanted.words <= offered.meanings and (not wanted.heads or bool(wanted.heads & offered.heads))


def kind_of_job(title: str) -> str:
    """Without the team or programme that follows it, unless that is what says the work, as in "Manager, Payroll"."""
    opening = _ASIDE.split(title)[0].strip()
    parsed = _parse(opening)
    return opening if parsed.heads and parsed.words - parsed.heads and title_matches(title, opening) else title


def title_ranks(title: str) -> frozenset[str]:
    """The words of rank, which every other comparison here overlooks: "senior" and "ii" in "Sr. Analyst II"."""
    return frozenset(filter(_is_rank, _spelt_out(fold(title))))


def titles_are_close(title: str, role: str) -> bool:
    """Whether someone who seeks the role would look at the title: a broader name for it, or a neighbouring job."""
    offered, wanted = _parse(title), _parse(role)
    if offered.heads & wanted.heads & _PROFESSIONS:
        return True
    if offered.heads & wanted.heads and offered.words - _GENERAL <= wanted.meanings:
        return True
    speciality = wanted.words - wanted.heads - _GENERAL
    if speciality and not offered.heads and speciality <= offered.meanings:
        return True
    return bool(_families(title) & _families(role))


def titles_overlap(title: str, role: str) -> bool:
    """Whether the two share a word, or the title names no known occupation and so could be anything."""
    offered = _parse(title)
    return not offered.heads or bool(offered.meanings & _parse(role).meanings - _GENERAL)


def names_an_occupation(text: str) -> bool:
    return not _HEADS.isdisjoint(_words(fold(text)))


def names_a_profession(text: str) -> bool:
    """Whether its noun alone says what the work is, as "nurse" does and "engineer" doesn't."""
    return any(head in _PROFESSIONS or _families(head) for head in _parse(text).heads)


@lru_cache(maxsize=1024)
def _families(title: str) -> frozenset[int]:
    return frozenset(
        family for head in _parse(title).heads for family, role in _family_roles(head) if title_matches(title, role)
    )


@cache
def _family_roles(head: str) -> list[tuple[int, str]]:
    return [(family, role) for family, roles in enumerate(_FAMILIES) for role in roles if head in _parse(role).heads]


@lru_cache(maxsize=4096)
def _parse(title: str) -> _Title:
    phrases = [_words(phrase) for phrase in _BREAK.split(fold(title))]
    if not any(word in _HEADS for phrase in phrases for word in phrase):
        phrases = [" ".join(_TRADES.get(word, word) for word in phrase).split() for phrase in phrases]
    heads = {nouns[-1] for phrase in phrases if (nouns := [word for word in phrase if word in _HEADS])}
    words = frozenset(word for phrase in phrases for word in phrase)
    meanings = set(words)
    for broad, narrow in _KINDS.items():
        if not narrow.isdisjoint(meanings):
            meanings.add(broad)
    return _Title(words, frozenset(meanings), frozenset(heads))


def _is_rank(word: str) -> bool:
    return word in _RANKS or word.isdigit()


def _words(phrase: str) -> list[str]:
    return [word for word in _spelt_out(phrase) if word not in _FILLER and not _is_rank(word)]


def _spelt_out(phrase: str) -> list[str]:
    written = [word[:-1] if word[-1] == "s" and word[:-1] in _HEADS else word for word in TERM.findall(phrase)]
    words: list[str] = []
    position = 0
    while position < len(written):
        runs = (tuple(written[position : position + size]) for size in range(_LONGEST_SPELLING, 0, -1))
        run = next((run for run in runs if run in _SPELLINGS), (written[position],))
        words += _SPELLINGS.get(run, run)
        position += len(run)
    return words
