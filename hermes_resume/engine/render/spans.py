"""Runs of text within a paragraph."""

import unicodedata
from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

Look = Literal["plain", "strong", "title", "quiet"]

_INVISIBLE_BREAKS = str.maketrans("", "", "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}")
_LONGEST_UNBROKEN = 40
_RIGHT_TO_LEFT_SHARE = 0.4


class Pick(NamedTuple):
    """A part of the resume that a reviewer can point at."""

    kind: Literal["header", "summary", "line", "skill"]
    id: str = ""


class Span(NamedTuple):
    text: str
    look: Look = "plain"
    unbroken: bool = False
    url: str = ""
    pick: Pick | None = None


def phrase(text: str, look: Look = "plain", *, url: str = "", pick: Pick | None = None) -> Span:
    """A name, a date or a skill, which stays on one line if it is short."""
    return Span(text.translate(_INVISIBLE_BREAKS), look, len(text) <= _LONGEST_UNBROKEN, url, pick)


def prose(text: str, bold: Iterable[tuple[int, int]] = ()) -> tuple[Span, ...]:
    # WeasyPrint orders mixed directions correctly only within a single run.
    if any(map(is_right_to_left, text)):
        bold = ()
    strong = {offset for start, end in bold for offset in range(start, end)}
    return tuple(
        Span("".join(text[i] for i in offsets).translate(_INVISIBLE_BREAKS), "strong" if is_strong else "plain")
        for is_strong, offsets in groupby(range(len(text)), strong.__contains__)
    )


def is_right_to_left(letter: str) -> bool:
    return not letter.isascii() and unicodedata.bidirectional(letter) in {"R", "AL"}


def runs_right_to_left(text: str) -> bool:
    """By the share of its words, since a Hebrew or Arabic sentence often starts with a tool's Latin name."""
    if text.isascii():
        return False
    words = [word for word in text.split() if any(map(str.isalpha, word))]
    return sum(any(map(is_right_to_left, word)) for word in words) >= max(1, _RIGHT_TO_LEFT_SHARE * len(words))
