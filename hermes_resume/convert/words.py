"""What kind of thing a few words name: by the lists in words.toml, or by meaning where the lists don't have them."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from hermes_resume.language.likeness import MEANING, available_likeness, likeness_named
from hermes_resume.language.words import words_of

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SECTION_WORDS = {kind: frozenset(listed.split()) for kind, listed in _DATA.pop("sections").items()}
EXAMPLES = {
    group: {kind: tuple(listed.split(", ")) for kind, listed in kinds.items()}
    for group, kinds in _DATA.pop("examples").items()
}
LISTS = {name: frozenset(listed.split()) for name, listed in _DATA.items()}
_ALIKE = 0.58


def mentions(text: str, list_name: str) -> bool:
    undotted = text.casefold().replace(".", "")
    return not LISTS[list_name].isdisjoint([*words_of(undotted), *undotted.split()])


def is_listed(text: str, list_name: str) -> bool:
    return "-".join(words_of(text.replace(".", ""))) in LISTS[list_name]


def title_likeness(text: str) -> int:
    """Above zero for a job title, and below it for an employer. The last word says most: "Head Start Academy"."""
    last = "".join(words_of(re.split(r"[,(]| of | for | on | in ", text)[0])[-1:])
    is_employer = is_listed(last, "organisations") or is_listed("".join(text.split()[-1:]), "legal_forms")
    return mentions(text, "titles") + 2 * is_listed(last, "titles") - 2 * is_employer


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
    """Zero without the embedding model."""
    if available_likeness() != MEANING:
        return 0
    likeness = likeness_named(MEANING)
    return sum(sorted(likeness.between(text.casefold(), example) for example in examples)[-nearest:]) / nearest
