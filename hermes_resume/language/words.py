"""Splitting text into words, and reading lists of words."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

# A run of letters and digits. Every mark parts words, so "C++" is "C" and "co-led" is two.
WORD = re.compile(r"[^\W_]+")
# For comparing what texts are about, where "C++" is not "C" and "1.5" is not "5".
TERM = re.compile(r"\d+(?:[.,]\d+)*[^\W_]*|[^\W_]+[+#]*")
_LETTERS = re.compile(r"[^\W\d_]+")
_UNSPACED_SCRIPT = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_TOKEN = re.compile(r"\w+(?:['.-]\w+|,\d+)*|[^\w\s]")


def read_word_list(path: Path) -> tuple[str, ...]:
    """Its lines, without blank ones and comments."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return tuple(line for line in lines if line and not line.startswith("#"))


def word_set(path: Path) -> frozenset[str]:
    return frozenset(word for line in read_word_list(path) for word in line.split())


FUNCTION_WORDS = word_set(Path(__file__).with_name("function_words.txt"))
_PEOPLE = word_set(Path(__file__).with_name("people.txt"))


def words_of(text: str) -> list[str]:
    """In lower case."""
    return WORD.findall(text.casefold())


def words_in_any_script(text: str) -> list[str]:
    """Chinese and Japanese put no spaces between words, so each of their characters counts as one."""
    return words_of(_UNSPACED_SCRIPT.sub(r" \g<0> ", text))


def letter_runs(text: str) -> list[str]:
    """The words as written, without their digits."""
    return _LETTERS.findall(text)


def tokens(text: str) -> list[str]:
    """For reading grammar: words with their hyphens and apostrophes, and each punctuation mark."""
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
