"""What a few words resemble in meaning, for those that no list has. With no model they resemble nothing."""

from collections.abc import Iterable

from hermes_resume.convert.words import EXAMPLES
from hermes_resume.language.likeness import MEANING, available_likeness, likeness_named

_ALIKE = 0.58


def heading_kind(text: str) -> str:
    """The kind of section whose usual headings this one is close to, if any."""
    closeness = {kind: _closeness(text, usual, nearest=1) for kind, usual in EXAMPLES["headings"].items()}
    kind = max(closeness, key=closeness.__getitem__)
    return kind if closeness[kind] >= _ALIKE else ""


def leaning(text: str, towards: str, away_from: str) -> float:
    """Between -1 and 1: how much more the text is like one kind of name, such as "title", than another."""
    names = EXAMPLES["names"]
    return max(-1, min(1, 5 * (_closeness(text, names[towards]) - _closeness(text, names[away_from]))))


def _closeness(text: str, examples: Iterable[str], nearest: int = 3) -> float:
    if available_likeness() != MEANING:
        return 0
    likeness = likeness_named(MEANING)
    return sum(sorted(likeness.between(text.casefold(), example) for example in examples)[-nearest:]) / nearest
