"""What an unfilled template says: "[Your name]", "Describe your duties", "Lorem ipsum"."""

import re

from pool.sentences.lexicon import pattern, straighten, words

_SURELY_DUMMY_TEXT = 4


def is_filler(text: str) -> bool:
    text = straighten(text)
    return bool(pattern("stand_ins").fullmatch(text) or pattern("filler").search(text)) or _is_dummy_text(text)


def _is_dummy_text(text: str) -> bool:
    """A few of its words aren't enough, as in "Built a lorem ipsum generator"."""
    said = re.findall(r"\w+", text.casefold())
    latin = len(words("latin").intersection(said))
    return latin >= _SURELY_DUMMY_TEXT or (latin >= 2 and 2 * latin >= len(said))
