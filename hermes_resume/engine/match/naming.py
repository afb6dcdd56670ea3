"""When two spellings are one skill for this candidate: by the vocabulary, and by their own `policy.terms`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from hermes_resume.engine.vocabulary import canonical, find_terms, implied_by, kind_of
from hermes_resume.engine.vocabulary.index import key_of
from pool.schema.policy import Term

_CREDENTIAL_WORDS = re.compile(r"\b(?:certificat(?:e|ion)s?|certified|licen[cs]e|licensure|credential)\b")


class Naming:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._same: dict[str, str] = {}
        self._spellings: dict[str, list[str]] = {}
        for term in terms:
            texts = (term.name, *term.aliases)
            keys = [_plain_key(text) for text in texts]
            key = next((self._same[known] for known in keys if known in self._same), keys[0])
            self._same.update(dict.fromkeys(keys, key))
            self._spellings.setdefault(key, []).extend(texts)

    def key(self, term: str) -> str:
        plain = _plain_key(term)
        return self._same.get(plain, plain)

    def spellings(self, term: str) -> list[str]:
        return list(dict.fromkeys([term, *self._spellings.get(self.key(term), ())]))

    def broader(self, term: str) -> set[str]:
        return {self.key(name) for spelling in self.spellings(term) for name in implied_by(spelling)}

    def shown_by(self, text: str) -> set[str]:
        """The skills that an item of the profile shows: "Python (Django)" shows both, and what they imply."""
        names = [text, *(span.name for span in find_terms(text))]
        return {self.key(name) for name in names}.union(*map(self.broader, names))


@lru_cache(maxsize=8192)
def _plain_key(term: str) -> str:
    """Outside the vocabulary, "Rope Access certification" and "Certified, rope access" are one credential."""
    key = key_of(canonical(term))
    if kind_of(term):
        return key
    subject = " ".join(_CREDENTIAL_WORDS.sub("", key).split())
    # A certificate in a skill is not the skill.
    if kind_of(subject) in {"tool", "practice"}:
        return f"{key_of(canonical(subject))} certification"
    return subject or key or term
