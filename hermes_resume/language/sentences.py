"""Where sentences end."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hermes_resume.language.verbs import is_past
from hermes_resume.language.words import FUNCTION_WORDS, word_set

_STOP = re.compile(r"""[.!?]["'”’)\]]{0,3}( ?)(?=["“‘(]?([\w$€£]{1,40}))""")
_INITIALS = re.compile(r"[^\W\d]|([a-z]{1,2}\.)+[a-z]")
_ABBREVIATIONS = word_set(Path(__file__).with_name("abbreviations.txt"))
_NEVER_LAST = {"e.g", "eg", "i.e", "ie", "vs", "cf"}


class Stop(NamedTuple):
    """A full stop, "!" or "?" with a word after it. It may end a sentence."""

    # Where the next sentence would start.
    end: int
    word_before: str
    word_after: str
    # False inside "Node.js", and where a space was lost.
    is_spaced: bool

    @property
    def follows_abbreviation(self) -> bool:
        before = self.word_before.lower()
        return before in _NEVER_LAST or before in _ABBREVIATIONS or _INITIALS.fullmatch(before) is not None


def split_sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    cuts = [0, *(stop.end for stop in find_stops(text) if _ends_sentence(stop)), len(text)]
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def find_stops(text: str) -> Iterator[Stop]:
    for stop in _STOP.finditer(text):
        before = re.split(r"[ (/:,]", text[max(0, stop.start() - 20) : stop.start()])[-1]
        yield Stop(stop.end(), before, stop[2], bool(stop[1]))


def opens_sentence(word: str) -> bool:
    """A word that has a capital only because it comes first, unlike "Kafka" or "Louis"."""
    lower = word.lower()
    return word.istitle() and (lower in FUNCTION_WORDS or lower in {"then", "also", "however"} or is_past(lower))


def _ends_sentence(stop: Stop) -> bool:
    if not stop.is_spaced or stop.word_before.lower() in _NEVER_LAST:
        return False
    return not stop.follows_abbreviation or opens_sentence(stop.word_after)
