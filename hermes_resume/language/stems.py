"""What a text is about, as a set of word stems that can be compared with another's."""

import re
from functools import lru_cache
from pathlib import Path

import Stemmer

from hermes_resume.language.verbs import base_of_past
from hermes_resume.language.words import word_set

TOPICLESS_WORDS = word_set(Path(__file__).with_name("topicless_words.txt"))

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]\w*[+#]*")


def stems(text: str) -> frozenset[str]:
    words = _WORD.findall(text.casefold().replace("’s", "").replace("'s", ""))
    return frozenset(stem(word) for word in words if word not in TOPICLESS_WORDS)


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of a word in lower case. "Taught" has the stem of "teaching"."""
    # One stemmer can't be shared among threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(base_of_past(word) or word))
