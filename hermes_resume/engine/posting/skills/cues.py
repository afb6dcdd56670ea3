import re
import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def cue(*names: str, then: str = r"\b") -> re.Pattern[str]:
    """Lists of `cues.toml` as one pattern for text in lower case, starting at a word."""
    cues = "|".join(words for name in names for words in _LISTS[name])
    return re.compile(rf"\b(?:{cues}){then}")


def lower(text: str) -> str:
    """Lower case at the same length, so that positions hold in both."""
    return text.replace("İ", "i").lower()
