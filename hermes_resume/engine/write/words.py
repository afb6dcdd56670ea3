"""What a text is about, as a set of word stems that can be compared with another's."""

import re
from functools import lru_cache
from pathlib import Path

from hermes_resume.language.words import read_word_list

FUNCTION_WORDS = frozenset(read_word_list(Path(__file__).with_name("function_words.txt")))

_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]\w*[+#]*")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ments?|ings?|ions?|ies|ied|e[sd]?|ly|y|(?<!s)s)$")
_STEM_LENGTH = 7


def stems(text: str) -> frozenset[str]:
    return frozenset(_stem(word) for word in _WORD.findall(text.casefold()) if word not in FUNCTION_WORDS)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return word if word[0].isdigit() else _ENDING.sub("", word)[:_STEM_LENGTH].removesuffix("at")
