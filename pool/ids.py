"""Ids for new items. Each is made from the item's own words, so editing another item never changes it.

Ids and line keys are stored, so words are split here and not by `language`, whose rules may change.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Container

from pool.schema.base import one_line

_MAX_SLUG_LENGTH = 60


def entry_id(name: str) -> str:
    """A readable slug. A name with no Latin letters or digits gets a digest."""
    unaccented = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    slug = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:_MAX_SLUG_LENGTH].rstrip("-")
    return slug or f"e-{_digest(name)}"


def role_id(entry_id: str, title: str) -> str:
    return f"r-{_digest(entry_id, title)}"


def fact_id(entry_id: str, text: str) -> str:
    return f"f-{_digest(entry_id, text)}"


def note_id(entry_id: str, text: str) -> str:
    return f"n-{_digest(entry_id, text)}"


def basis_of(fact_texts: list[str]) -> str:
    return _digest("\n".join(fact_texts))


def lesson_id(lesson_json: str) -> str:
    return f"l-{_digest(lesson_json)}"


def answer_id(ask: str) -> str:
    """The same for an ask in any letter case or punctuation."""
    words = re.findall(r"[\w+#]+", ask.casefold())
    return f"a-{_digest(' '.join(words))}"


def line_key(text: str) -> str:
    """What a confirmation is kept under. It follows the words alone, so a line that changes is a new line."""
    return _digest(text)


def unused_id(wanted: str, taken: Container[str]) -> str:
    """`wanted`, numbered if the same words have had it already."""
    candidate, number = wanted, 1
    while candidate in taken:
        number += 1
        candidate = f"{wanted}-{number}"
    return candidate


class FreeIds:
    """Hands out ids that aren't in `taken`, and adds them to it."""

    def __init__(self, taken: set[str]) -> None:
        self.taken = taken
        # So that the thousandth copy of a line doesn't try every number before its own.
        self._claims = Counter[str]()

    def claim(self, wanted: str) -> str:
        self._claims[wanted] += 1
        count = self._claims[wanted]
        claimed = unused_id(wanted if count == 1 else f"{wanted}-{count}", self.taken)
        self.taken.add(claimed)
        return claimed


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(map(one_line, parts)).encode()).hexdigest()[:10]
