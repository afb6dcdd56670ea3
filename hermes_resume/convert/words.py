"""The word lists in words.toml, and what they say about a short piece of text."""

import re
import tomllib
from pathlib import Path

from hermes_resume.language.words import words_of

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
SECTIONS = {kind: frozenset(listed.split()) for kind, listed in _DATA.pop("sections").items()}
EXAMPLES = {
    group: {kind: tuple(listed.split(", ")) for kind, listed in kinds.items()}
    for group, kinds in _DATA.pop("examples").items()
}
LISTS = {name: frozenset(listed.split()) for name, listed in _DATA.items()}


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
