"""How far a posting speaks of the phrases in a profile, such as "Adult critical care"."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.posting.text import PostingText, lowered
from hermes_resume.language.stems import stem
from hermes_resume.language.words import FUNCTION_WORDS, TERM

# Fewer than the topicless words, since "team" and "experience" count in "Team leadership" and "Customer experience".
_IGNORED = FUNCTION_WORDS | {"new", "non", "use", "used", "using", "work", "working"}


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
    uses = [(position, wanted, span) for wanted in stems for position, span in _uses(wanted, stems[wanted], text)]
    if not uses:
        return None
    best, together = Counter(position for position, _, _ in uses).most_common(1)[0]
    anywhere = len({wanted for _, wanted, _ in uses})
    if anywhere * 2 <= len(stems) and anywhere < 2:
        return None
    span = next(span for position, _, span in uses if position == best)
    return Echo(phrase, (together + anywhere) / (2 * len(stems)), text.sentences[best].quote(*span))


def _uses(wanted: str, starts: tuple[str, str], text: PostingText) -> Iterator[tuple[int, tuple[int, int]]]:
    """The position of each sentence that has a word with the `wanted` stem, and that word's span."""
    for sentence in text.mentioning(*starts):
        if sentence.section not in ("benefits", "legal"):
            words = (word for word in TERM.finditer(sentence.lowered) if word[0].startswith(starts))
            if found := next((word for word in words if stem(word[0]) == wanted), None):
                yield sentence.position, found.span()


@lru_cache(maxsize=512)
def _stems(phrase: str) -> dict[str, tuple[str, str]]:
    """Each word's stem, and the letters that its forms open with. A stem's last letter may differ: "deliveri"."""
    words = [word for word in TERM.findall(lowered(phrase)) if word not in _IGNORED]
    return {stem(word): (word, stem(word)[: max(3, len(stem(word)) - 1)]) for word in words}
