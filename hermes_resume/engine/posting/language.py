"""Whether the rules, which know only English, can read a posting."""

import tomllib
from pathlib import Path

from hermes_resume.engine.posting.text import PostingText

_DATA = tomllib.loads((Path(__file__).parent / "wording" / "language.toml").read_text(encoding="utf-8"))
_ENGLISH = frozenset(_DATA["english"].split())
_FOREIGN = frozenset(_DATA["foreign"].split())
# A posting that is given in two languages can be read in its English half.
_ENOUGH_ENGLISH = 40
_SAMPLE = 20_000


def is_readable(text: PostingText) -> bool:
    """A bare list of tools has no grammar in any language, and is readable."""
    sample = text.lowered[:_SAMPLE]
    words = sample.split()
    english = sum(map(_ENGLISH.__contains__, words))
    if english >= _ENOUGH_ENGLISH:
        return True
    foreign = sum(map(_FOREIGN.__contains__, words))
    # Counted by letters, because some scripts put no spaces between words.
    foreign += sum(letter.isalpha() for letter in sample if not letter.isascii()) // 4
    return foreign < 3 or foreign <= english
