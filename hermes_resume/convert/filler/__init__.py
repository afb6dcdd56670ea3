"""What an unfilled template says: "[Your name]", "Describe your duties", "Lorem ipsum"."""

import re
from functools import cache
from pathlib import Path

from hermes_resume.language.words import read_word_list, straighten, word_set

_FOLDER = Path(__file__).parent
_LATIN = word_set(_FOLDER / "latin.txt")
_SURELY_DUMMY_TEXT = 4


def is_filler(text: str) -> bool:
    text = straighten(text)
    return bool(_pattern("stand_ins").fullmatch(text) or _pattern("advice").search(text)) or _is_dummy_text(text)


def _is_dummy_text(text: str) -> bool:
    """A few of its words aren't enough, as in "Built a lorem ipsum generator"."""
    said = re.findall(r"\w+", text.casefold())
    latin = len(_LATIN.intersection(said))
    return latin >= _SURELY_DUMMY_TEXT or (latin >= 2 and 2 * latin >= len(said))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    """Any line of the file, as whole words in any case."""
    slots = "|".join(sorted(word_set(_FOLDER / "slots.txt")))
    either = "|".join(read_word_list(_FOLDER / f"{name}.txt")).replace("<slots>", f"(?:{slots})")
    return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
