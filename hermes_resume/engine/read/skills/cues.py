import re
import tomllib
from pathlib import Path

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def cue(name: str, *, then: str = r"\b") -> re.Pattern[str]:
    """One list of `cues.toml` as a pattern for text in lower case, starting at a word."""
    return re.compile(rf"\b(?:{'|'.join(_LISTS[name])}){then}")


def lower(text: str) -> str:
    """Lower case at the same length, so that positions hold in both."""
    return text.replace("İ", "i").lower()
