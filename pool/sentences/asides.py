"""Words that keep a sentence off the page, whatever else it says."""

import re

from pool.sentences.lexicon import pattern, straighten

_NEGATION = re.compile(r"\b(?:not|never|cannot|nobody|no one|nothing|none|neither)\b(?!-)|n't\b", re.IGNORECASE)
_CLAUSE_BREAK = re.compile(r"[,;:()—–]| - ")
# In "a guide for clerks who don't code" the negation describes others, and takes nothing back.
_ABOUT_OTHERS = re.compile(
    r"\b(?:who|whose|that|so|where|whether|why|what|if|ensur\w+|sure|confirm\w*|verif\w+)\b(?! (?:I|we)\b)",
    re.IGNORECASE,
)


def is_private(text: str) -> bool:
    return bool(pattern("private").search(straighten(text))) or text.endswith("?") or "~~" in text


def has_caveat(text: str) -> bool:
    text = pattern("not_caveats").sub(" ", straighten(text))
    return bool(pattern("caveats").search(text)) or any(map(_takes_back, _CLAUSE_BREAK.split(text)))


def _takes_back(clause: str) -> bool:
    negation = _NEGATION.search(clause)
    return negation is not None and not _ABOUT_OTHERS.search(clause, 0, negation.start())
