"""The regular expressions that read postings, in one TOML file for each subject. Plain word lists are in `words/`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def pattern_file(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def load_patterns(name: str) -> dict[str, re.Pattern[str]]:
    """Each list in the file as one pattern, for text in lower case. `~` stands for up to 60 characters."""
    return {key: re.compile("|".join(listed).replace("~", "[^;]{0,60}?")) for key, listed in pattern_file(name).items()}


def cue(*names: str, then: str = r"\b") -> re.Pattern[str]:
    """Lists of `cues.toml` as one pattern for text in lower case, starting at a word."""
    cues = "|".join(pattern for name in names for pattern in pattern_file("cues")[name])
    return re.compile(rf"\b(?:{cues}){then}")


def lower(text: str) -> str:
    """Lower case at the same length, so that a match's position holds in the original."""
    return text.replace("İ", "i").lower()
