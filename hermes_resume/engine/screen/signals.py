"""How far a posting speaks of the phrases in a profile, such as "Adult critical care"."""

import re
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from hermes_resume.engine.posting.text import PostingText, lowered

_FILLER = frozenset(Path(__file__).with_name("filler_words.txt").read_text(encoding="utf-8").split())
_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ments?|ness|ing|ers?|ed|ies|e?s|al|[ey])$")


class Echo(NamedTuple):
    phrase: str
    # From 0 to 1: the share of the phrase's words that the posting uses, and uses together.
    strength: float
    quote: str


def find_echoes(phrases: tuple[str, ...], text: PostingText) -> list[Echo]:
    """The phrases that the posting touches on, strongest first."""
    echoes = (_echo(phrase, text) for phrase in phrases)
    return sorted((echo for echo in echoes if echo), key=lambda echo: -echo.strength)


def _echo(phrase: str, text: PostingText) -> Echo | None:
    stems = _stems(phrase)
    uses = [
        (sentence.position, stem, match.span())
        for stem, pattern in stems.items()
        for sentence in text.mentioning(stem)
        if sentence.section not in ("benefits", "legal") and (match := pattern.search(sentence.lowered))
    ]
    if not uses:
        return None
    best, together = Counter(position for position, _, _ in uses).most_common(1)[0]
    anywhere = len({stem for _, stem, _ in uses})
    if anywhere * 2 <= len(stems) and anywhere < 2:
        return None
    span = next(span for position, _, span in uses if position == best)
    return Echo(phrase, (together + anywhere) / (2 * len(stems)), text.sentences[best].quote(*span))


@lru_cache(maxsize=512)
def _stems(phrase: str) -> dict[str, re.Pattern[str]]:
    words = [word for word in re.findall(r"\w[\w+#]*", lowered(phrase)) if word not in _FILLER]
    stems = [_ENDING.sub("", word) for word in words]
    return {stem: re.compile(rf"\b{re.escape(stem)}" + (r"s?(?!\w)" if len(stem) < 4 else "")) for stem in stems}
