"""Markdown entries that arrive as files of their own, outside a folder."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from pool.errors import FileProblemsError, Problem
from pool.folder.entries import read_entry
from pool.folder.problems import refusal
from pool.folder.reading import MARKDOWN_SUFFIXES, decoded, ids_in
from pool.schema.evidence import Entry
from pool.schema.inputs import Inputs
from pool.schema.sections import EntryType


def read_uploads(
    files: Iterable[tuple[str, bytes]], fallback_type: EntryType, inputs: Inputs
) -> tuple[list[Entry], list[Problem]]:
    """Entries that can join `inputs`, and hints. Raises FileProblemsError with the problems of every file."""
    taken = taken_ids(inputs)
    entries: list[Entry] = []
    hints: list[Problem] = []
    problems: list[Problem] = []
    for name, content in files:
        try:
            if PurePosixPath(name).suffix.casefold() not in MARKDOWN_SUFFIXES:
                raise refusal(name, None, "Only Markdown is read.", "Save it as a .md file.")
            read = read_entry(decoded(content, name), name, fallback_type, taken)
        except FileProblemsError as error:
            problems += error.problems
            continue
        hints += read.hints
        if read.entry and has_twin(read.entry, [*inputs.entries, *entries]):
            problems.append(
                Problem(name, None, f"“{read.entry.label}” is here already.", "Edit it, or remove it first.")
            )
        elif read.entry:
            entries.append(read.entry)
            taken.update(ids_in(read.entry))
    if problems:
        raise FileProblemsError(problems)
    return entries, hints


def taken_ids(inputs: Inputs) -> set[str]:
    return {id_ for entry in inputs.entries for id_ in ids_in(entry)} | {fact.id for fact in inputs.tombstones}


def has_twin(entry: Entry, others: Iterable[Entry]) -> bool:
    """A second spell with one employer has another title or start."""

    def spells(one: Entry) -> set[tuple[object, ...]]:
        return {(one.label.casefold(), role.title.casefold(), role.period.start) for role in one.roles}

    return any(spells(entry) & spells(other) for other in others)
