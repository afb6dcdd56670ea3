"""Word stems, by which "manages", "managed" and "management" compare as one word."""

import re
from functools import lru_cache
from pathlib import Path

import Stemmer

from hermes_resume.language.verbs import base_of_past
from hermes_resume.language.words import FUNCTION_WORDS, TERM, word_set

TOPICLESS_WORDS = FUNCTION_WORDS | word_set(Path(__file__).with_name("topicless_words.txt"))


def stems(text: str) -> frozenset[str]:
    """What a text is about, to compare with another's."""
    words = TERM.findall(text.casefold().replace("’s", "").replace("'s", ""))
    return frozenset(stem(word) for word in words if word not in TOPICLESS_WORDS)


def find_phrase(phrase: str, text: str) -> list[str]:
    """Each use of the phrase, in any form: "Leveraging" for "leverage", "results-driven" for "results driven"."""
    wanted = [stem(word) for word in TERM.findall(phrase.casefold())]
    if not wanted:
        return re.findall(re.escape(phrase), text)
    words = list(TERM.finditer(text))
    said = [stem(word[0].casefold()) for word in words]
    starts = (at for at in range(len(said)) if said[at : at + len(wanted)] == wanted)
    return [text[words[at].start() : words[at + len(wanted) - 1].end()] for at in starts]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """Of a word in lower case. "Taught" has the stem of "teaching"."""
    # One stemmer can't be shared among threads.
    return str(Stemmer.Stemmer("english", 0).stemWord(base_of_past(word) or word))
