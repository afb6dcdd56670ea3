"""Runs of text within a paragraph, cut so that a line only ever breaks at a space."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

Look = Literal["", "strong", "title", "quiet", "divider"]

# A line that ends inside "on-call" or "CI/CD" reads back as another word, or as two.
_BREAKS_INSIDE = re.compile(r"[-‐–—/|+%!?].")
# Anything longer, such as a web address, has to break somewhere.
_LONGEST_UNBROKEN = 40
_WORD = re.compile(r"\S+")
_INVISIBLE_BREAKS = str.maketrans("", "", "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}")
_RIGHT_TO_LEFT_SHARE = 0.4


class Pick(NamedTuple):
    """A part of the resume that a reviewer can point at."""

    kind: Literal["header", "summary", "line", "skill"]
    id: str = ""


class Span(NamedTuple):
    text: str
    look: Look = ""
    unbroken: bool = False
    url: str = ""
    pick: Pick | None = None


def phrase(text: str, look: Look = "", *, url: str = "", pick: Pick | None = None) -> Span:
    """A name, a date or a skill, which stays on one line if it is short."""
    return Span(text.translate(_INVISIBLE_BREAKS), look, len(text) <= _LONGEST_UNBROKEN, url, pick)


def prose(text: str, bold: Iterable[tuple[int, int]] = ()) -> tuple[Span, ...]:
    # WeasyPrint orders mixed directions correctly only within a single run.
    if any(map(is_right_to_left, text)):
        return (Span(text),)
    strong = {offset for start, end in bold for offset in range(start, end)}
    unbroken: set[int] = set()
    for compound in _compounds(text):
        unbroken.update(compound)
        # A change of weight within the word would let the line break there.
        if not strong.isdisjoint(compound):
            strong.update(compound)
    runs = groupby(range(len(text)), lambda offset: (offset in strong, offset in unbroken))
    return tuple(
        Span("".join(text[i] for i in offsets).translate(_INVISIBLE_BREAKS), "strong" if is_strong else "", is_unbroken)
        for (is_strong, is_unbroken), offsets in runs
    )


def _compounds(text: str) -> Iterator[range]:
    for match in _WORD.finditer(text):
        word = match[0].rstrip(".,;:)")
        if len(word) <= _LONGEST_UNBROKEN and _BREAKS_INSIDE.search(word):
            yield range(match.start(), match.start() + len(word))


def is_right_to_left(letter: str) -> bool:
    return unicodedata.bidirectional(letter) in {"R", "AL"}


def runs_right_to_left(text: str) -> bool:
    """By the share of its words, since a Hebrew or Arabic sentence often starts with a tool's Latin name."""
    if text.isascii():
        return False
    words = [word for word in text.split() if any(map(str.isalpha, word))]
    return sum(any(map(is_right_to_left, word)) for word in words) >= max(1, _RIGHT_TO_LEFT_SHARE * len(words))
