import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

_TOKEN = re.compile(r"\w+(?:['.-]\w+|,\d+)*|[^\w\s]")


def read_word_list(path: Path) -> tuple[str, ...]:
    """Its lines, without blank ones and comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


def word_set(path: Path) -> frozenset[str]:
    return frozenset(word for line in read_word_list(path) for word in line.split())


FUNCTION_WORDS = word_set(Path(__file__).with_name("function_words.txt"))
_PEOPLE = word_set(Path(__file__).with_name("people.txt"))


def tokens(text: str) -> list[str]:
    """Words, numbers and single signs."""
    return _TOKEN.findall(straighten(text))


def straighten(text: str) -> str:
    return text.replace("’", "'").replace("‑", "-")


def is_person(word: str) -> bool:
    return word in _PEOPLE or word.removesuffix("s") in _PEOPLE


def fold(text: str) -> str:
    """Lower case with no accents, for comparing names: "São Paulo" and "SAO PAULO" fold alike."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def in_series(names: Sequence[str], conjunction: str) -> str:
    """As in "Java, Go or Rust"."""
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)
