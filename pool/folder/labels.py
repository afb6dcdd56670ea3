"""The names that people give to fields and headings, from labels.toml and heading_patterns.toml."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Literal, NamedTuple, cast

from hermes_resume.language.words import words_of
from pool.schema.evidence import NoteKind
from pool.schema.sections import EntryType

# What the text under a heading or a field is. Under `open` nothing says, as right below a role's title.
TextKind = NoteKind | Literal["deeds", "skills", "open"]


class Labels(NamedTuple):
    """Each table maps a spelling to its meaning."""

    value_fields: dict[str, str]
    text_fields: dict[str, TextKind]
    entry_types: dict[str, EntryType]
    choices: dict[str, str]
    countries: dict[str, str]


_TABLES = tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))
_HEADING_ROWS = tomllib.loads(Path(__file__).with_name("heading_patterns.toml").read_text(encoding="utf-8"))["headings"]
_HEADINGS = [(re.compile(rf"\b(?:{'|'.join(row['patterns'])})\b"), row["section"]) for row in _HEADING_ROWS]

LABELS = Labels._make(
    {spelling: meaning for meaning, spellings in _TABLES[table].items() for spelling in spellings.split()}
    for table in Labels._fields
)


def key_of(label: str) -> str:
    """The same key for "Start Date", "start-date" and "**START_DATE**"."""
    return "_".join(words_of(re.sub(r"['’]", "", unicodedata.normalize("NFKC", label))))


def is_blank(value: str) -> bool:
    return key_of(value) in {"", "none", "n_a", "na", "unknown", "tbd", "none_available"}


def is_field(key: str) -> bool:
    return key in LABELS.value_fields or key in LABELS.text_fields


def section_of(heading: str) -> TextKind | None:
    words = key_of(re.sub(r"\([^()]*\b(?:role|this)\b[^()]*\)", "", heading, flags=re.IGNORECASE)).replace("_", " ")
    return next((cast(TextKind, section) for known, section in _HEADINGS if known.search(words)), None)


def says_private(text: str) -> bool:
    """The text is nothing but a word such as "Private" or "NDA", so it can't be a title or a deed."""
    return LABELS.text_fields.get(key_of(text).removeprefix("strictly_").removeprefix("under_")) == "private"
