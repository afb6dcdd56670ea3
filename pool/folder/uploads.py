"""Evidence that arrives outside a folder: uploaded Markdown files, and pasted bullets."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from pool.errors import FileProblemsError, FileReport, Problem, refusal
from pool.folder.blocks import Block, read_blocks
from pool.folder.drafts import SectionText
from pool.folder.entries import read_entry
from pool.folder.labels import LABELS, TextKind, says_private, section_of
from pool.folder.reading import MARKDOWN_SUFFIXES, decoded, ids_in
from pool.folder.statements import Ids, read_statements
from pool.schema.evidence import Entry, Fact, Note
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
    """Whether another entry has the same name, title and start. A second job at one employer differs in one."""

    def spells(one: Entry) -> set[tuple[object, ...]]:
        return {(one.label.casefold(), role.title.casefold(), role.period.start) for role in one.roles}

    return any(spells(entry) & spells(other) for other in others)


def read_pasted(text: str, ids: Ids) -> tuple[list[Fact], list[Note]]:
    """One role's bullets, judged as those of a Markdown entry are. Raises FileProblemsError."""
    report = FileReport("The pasted text")
    blocks = read_blocks(text, 1, report)
    if not any(block.kind == "bullet" for block in blocks):
        # Without bullet marks nothing tells a wrapped line from a new one, so each line stands alone.
        blocks = read_blocks("\n\n".join(line.strip() for line in text.splitlines()), 1, report)
    passages: list[SectionText] = []
    section: TextKind = "deeds"
    for block in blocks:
        if block.kind == "heading" or (block.key and not block.text) or _is_a_label(block):
            named = section_of(block.label or block.text)
            if block.is_private or says_private(block.label or block.text):
                named = "private"
            section = named if named and named != "open" else "deeds"
            passages.append(SectionText(Block("remark", block.line, block.label or block.text), "other"))
        else:
            passages.append(SectionText(block, _section(block, section)))
    statements = read_statements(passages, ids, report)
    report.raise_errors()
    return statements


def _is_a_label(block: Block) -> bool:
    return not block.key and block.kind != "remark" and says_private(block.text)


def _section(block: Block, under: TextKind) -> TextKind:
    if block.kind == "remark" or under == "private":
        return "private"
    return LABELS.text_fields.get(block.key, "other") if block.key else under
