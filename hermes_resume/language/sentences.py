import re
from itertools import pairwise
from pathlib import Path

from hermes_resume.language.verbs import is_past
from hermes_resume.language.words import FUNCTION_WORDS, word_set

_STOP = re.compile(r"""[.!?]["'”’)\]]{0,3} (?=["“‘(]?([\w$€£]+))""")
_INITIALS = re.compile(r"[^\W\d]|([a-z]{1,2}\.)+[a-z]")
_ABBREVIATIONS = word_set(Path(__file__).with_name("abbreviations.txt"))
_NEVER_LAST = {"e.g", "i.e", "vs", "cf"}


def split_sentences(text: str) -> list[str]:
    text = " ".join(text.split())
    cuts = [0, *(stop.end() for stop in _STOP.finditer(text) if _ends_sentence(text, stop)), len(text)]
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def opens_sentence(word: str) -> bool:
    """A word that has a capital only because it comes first, unlike "Kafka" or "Louis"."""
    lower = word.lower()
    return word.istitle() and (lower in FUNCTION_WORDS or lower in {"then", "also", "however"} or is_past(lower))


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    before = text[max(0, stop.start() - 20) : stop.start()].rpartition(" ")[2].lstrip("(").lower()
    after = stop[1]
    if before in _NEVER_LAST:
        return False
    if before in _ABBREVIATIONS or _INITIALS.fullmatch(before):
        return opens_sentence(after)
    return True
