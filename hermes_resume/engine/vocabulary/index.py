"""Spellings as keys, so that a text is searched by looking up its words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hermes_resume.engine.values.reading import Kind

# "C++", "C#", "Security+", ".NET" and "R&D" are one word each. Every other mark parts words.
WORD = re.compile(r"[^\W_]++(?:&[^\W_]{1,2}\b|\+\+|[+#](?!\w))?|\.(?<![\w.]\.)(?i:net)\b|&")
_BRITISH = (("ization", "isation"), ("izing", "ising"), ("eling", "elling"), ("license", "licence"), ("ior", "iour"))


class Spelling(NamedTuple):
    text: str
    name: str
    kind: Kind
    # Also an ordinary word or a letter, so that its case and its neighbours decide.
    doubtful: bool


class Index:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        keyed = [(key_of(spelling.text), spelling) for spelling in spellings]
        self.spellings = {variant: spelling for key, spelling in keyed for variant in _variants(key, spelling)}
        self.spellings.update(keyed)
        self.prefixes = {key[: space.start()] for key in self.spellings for space in re.finditer(" ", key)}
        self.first_words = {key.partition(" ")[0] for key in self.spellings}

    def spelling_of(self, key: str, written: str) -> Spelling | None:
        """An acronym's plural keeps its case: "KPIs" is one, but "Leeds" and "NGSS" are other names."""
        spelling = self.spellings.get(key)
        if spelling and spelling.text.isupper() and key.endswith("s") and key[:-1] == key_of(spelling.text):
            is_plural = written.endswith("s") and (written[:-1].isupper() or written.islower())
            return spelling if is_plural else None
        return spelling


def key_of(text: str) -> str:
    return " ".join(WORD.findall(text)).lower().replace(" & ", " and ")


def _variants(key: str, spelling: Spelling) -> Iterator[str]:
    keys = {key, *(key.replace(american, british) for american, british in _BRITISH)}
    if not spelling.doubtful and len(key) > 5:
        keys.add(key.replace(" ", ""))
    for variant in keys:
        yield variant
        if spelling.kind != "tool" or (spelling.text.isupper() and len(key) > 2):
            yield _other_number(variant) if not spelling.text.isupper() else f"{variant}s"


def _other_number(key: str) -> str:
    if key.endswith("ies"):
        return f"{key[:-3]}y"
    if key.endswith(("ss", "is", "ics", "ing", "ed", "sales")):
        return key
    if key.endswith("s"):
        return key[:-1]
    return f"{key[:-1]}ies" if key.endswith("y") else f"{key}s"
