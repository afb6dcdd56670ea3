"""What the readers share: a posting's sentences, searchable by keyword, and findings with their quotes."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar

from hermes_resume.engine.posting.ordinary import word_list
from hermes_resume.engine.posting.passages import Section, read_passages

T = TypeVar("T")

_QUOTE_MARGIN = 110
# A posting that is given in two languages can be read in its English half.
_ENOUGH_ENGLISH = 40
_SAMPLE = 20_000
_ANSWER = re.compile(r"(?:yes|no|none)(?:$|[.,!])")
# These swaps keep a text's length, so that a match in the lowered text can be quoted from the original.
_PLAIN = (("’", "'"), ("–", "-"), ("—", "-"), ("‑", "-"), ("İ", "i"))


class Finding(NamedTuple, Generic[T]):
    value: T
    quote: str
    # The sentence that leaves it in doubt: the quote itself if that is unclear, or one that disagrees with it.
    doubt: str = ""


class Sentence(NamedTuple):
    text: str
    lowered: str
    section: Section
    position: int

    def quote(self, start: int = 0, end: int = 0) -> str:
        """The sentence, cut to whole words around the span if it is long."""
        if len(self.text) <= 2 * _QUOTE_MARGIN:
            return self.text
        left, right = max(0, start - _QUOTE_MARGIN), end + _QUOTE_MARGIN
        words = self.text[left:right].split(" ")
        return " ".join(words[left > 0 : -1 if right < len(self.text) else None]) or self.text[start:right]


class PostingText:
    def __init__(self, job_description: str) -> None:
        self.passages = read_passages(job_description)
        self.sentences = [
            Sentence(passage.text, lowered(passage.text), passage.section, position)
            for position, passage in enumerate(self.passages)
        ]
        self.lowered = "\n".join(sentence.lowered for sentence in self.sentences)
        self._ends = list(accumulate(len(sentence.lowered) + 1 for sentence in self.sentences))

    def mentioning(self, *keywords: str) -> list[Sentence]:
        """The sentences that hold a keyword, in order: far cheaper than trying a pattern on each."""
        positions = set()
        for keyword in keywords:
            start = self.lowered.find(keyword)
            while start >= 0:
                position = bisect_right(self._ends, start)
                positions.add(position)
                start = self.lowered.find(keyword, self._ends[position])
        return [self.sentences[position] for position in sorted(positions)]

    def with_value(self, sentence: Sentence) -> Sentence:
        """A label that stands alone ("Location:"), or a question, joined to the line under it."""
        following = sentence.position + 1
        is_label = sentence.text.endswith(":") or self.passages[sentence.position].is_heading
        if following == len(self.sentences):
            return sentence
        value = self.sentences[following]
        is_answered = sentence.text.endswith("?") and _ANSWER.match(value.lowered)
        if not is_answered and (not is_label or len(sentence.text) > 40):
            return sentence
        return sentence._replace(text=f"{sentence.text} {value.text}", lowered=f"{sentence.lowered} {value.lowered}")


@lru_cache(maxsize=8)
def posting_text(job_description: str) -> PostingText:
    """Kept for a moment, because screening quotes the text that was just read."""
    return PostingText(job_description)


def is_readable(text: PostingText) -> bool:
    """Whether it is in English, which is all that the rules know. A bare list of tools counts as English."""
    sample = text.lowered[:_SAMPLE]
    words = sample.split()
    english = sum(map(word_list("english").__contains__, words))
    if english >= _ENOUGH_ENGLISH:
        return True
    foreign = sum(map(word_list("foreign").__contains__, words))
    # Counted by letters, because some scripts put no spaces between words.
    foreign += sum(letter.isalpha() for letter in sample if not letter.isascii()) // 4
    return foreign < 3 or foreign <= english


def lowered(text: str) -> str:
    if not text.isascii():
        for typographic, plain in _PLAIN:
            text = text.replace(typographic, plain)
    return text.lower()


def field_sentence(text: str) -> Sentence:
    """A posting's title or location, to be read like a line of its text."""
    return Sentence(text, lowered(text), "opening", 0)


def first_quote(pattern: re.Pattern[str], sentences: Iterable[Sentence]) -> str:
    for sentence in sentences:
        if match := pattern.search(sentence.lowered):
            return sentence.quote(*match.span())
    return ""
