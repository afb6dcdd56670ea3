"""The regular expressions that read postings, in one TOML file for each subject. Plain word lists are in `words/`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def pattern_file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


class Patterns:
    """Each list in a file as one pattern, for text in lower case. `~` stands for up to 60 characters.

    One is compiled when it is first used, since a posting needs few of them and compiling all would slow the start.
    """

    def __init__(self, name: str) -> None:
        self._lists = pattern_file(name)
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._lists

    def __getitem__(self, key: str) -> re.Pattern[str]:
        if key not in self._compiled:
            self._compiled[key] = re.compile("|".join(self._lists[key]).replace("~", "[^;]{0,60}?"))
        return self._compiled[key]


def cue(*names: str, then: str = r"\b") -> re.Pattern[str]:
    """Lists of `cues.toml` as one pattern for text in lower case, starting at a word."""
    cues = "|".join(pattern for name in names for pattern in pattern_file("cues")[name])
    return re.compile(rf"\b(?:{cues}){then}")


def lower(text: str) -> str:
    """Lower case at the same length, so that a match's position holds in the original."""
    return text.replace("İ", "i").lower()
