"""What an ask is about, without the words that every ask has."""

import re
from functools import lru_cache
from pathlib import Path

from hermes_resume.language.stems import TOPICLESS_WORDS
from hermes_resume.language.words import word_set

_BOILERPLATE = word_set(Path(__file__).with_name("boilerplate.txt"))
_FIGURE = re.compile(r"[\d–+-]+")
_SIGNS = ".,;:()"


@lru_cache(maxsize=4096)
def gist(ask: str) -> str:
    """ "3+ years of proven experience in managing a budget" is about "managing a budget". It may be empty."""
    bare = ((word, word.lower().strip(_SIGNS)) for word in ask.split())
    kept = [(word, key) for word, key in bare if key not in _BOILERPLATE and not _FIGURE.fullmatch(key)]
    topical = [place for place, (_, key) in enumerate(kept) if key not in TOPICLESS_WORDS or key.startswith("team")]
    return " ".join(word for word, _ in kept[topical[0] : topical[-1] + 1]).strip(".,;:") if topical else ""
