"""One Markdown file of the `pool/` folder, read into an entry."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from pool.errors import FileReport, Problem, suggest
from pool.folder.blocks import Block, read_document
from pool.folder.drafts import EntryDraft, SectionText
from pool.folder.labels import LABELS, key_of
from pool.folder.marks import ID
from pool.folder.markup import plain_text, read_inline
from pool.folder.outline import sort_blocks
from pool.folder.roles import field_text, read_roles
from pool.folder.statements import Ids
from pool.ids import entry_id, unused_id
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Entry
from pool.schema.sections import SECTIONS, EntryType

_NAMED_BY_FOLDER = {"raw", "index", "readme", "entry"}
_ADDRESS = re.compile(r"https?://[^\s,]+|^(?:[\w-]{1,63}\.){1,4}[a-z]{2,10}/\S*$")
_MERGED = re.compile(r"(true|yes|y|merged)(_.*)?")
_UNMERGED = re.compile(r"(false|no|n|not|open|closed|pending|draft|rejected|unmerged|in_review)(_.*)?")


@dataclass(frozen=True)
class EntryFile:
    # None for a contribution that wasn't merged.
    entry: Entry | None
    hints: tuple[Problem, ...] = ()
    order: int | None = None


def read_entry(text: str, file: str, fallback_type: EntryType | None, taken: Collection[str] = ()) -> EntryFile:
    """Raises FileProblemsError. `taken` holds the ids that other entries have, and this one must not."""
    report = FileReport(file)
    front, body = read_document(text, report)
    if not front and not body:
        report.error(1, "The file is empty.", "Fill it in or delete it.")
        raise report.failure()
    type_ = _type(front, body, fallback_type, report)
    section = SECTIONS[type_]
    draft = sort_blocks(front + body, is_job=section.has_company)
    if not _is_merged(draft, report):
        return EntryFile(None, tuple(report.hints))
    pinned = _pinned_ids(body, taken, report)
    own_id = next((block for block in front if block.key == "id"), None)
    ids = Ids(_id(own_id, draft, taken, report), {*taken, *pinned})
    company, url = (
        _company(draft, report, is_required=type_ == "work_experience"),
        _url(draft, report, is_exported=own_id is not None),
    )
    is_list = section.may_be_a_list and not draft.every("name") and not company
    heading = field_text(next(iter(draft.every("heading")), draft.heading if is_list else None), report)
    name = (
        ""
        if is_list
        else _name(draft, report, company=company if section.has_company else None, is_exported=own_id is not None)
    )
    draft.shared.passages += [SectionText(block, "other") for block in _unused_fields(draft, own_id)]
    roles = read_roles(draft, ids, report, type_)
    report.raise_errors()
    entry = Entry(id=ids.entry, type=type_, company=company, name=name, url=url, heading=heading, roles=roles)
    order = next((int(block.text) for block in front if block.key == "order" and _is_number(block.text)), None)
    return EntryFile(entry, tuple(report.hints), order)


def _type(front: list[Block], body: list[Block], fallback: EntryType | None, report: FileReport) -> EntryType:
    for block in front + body:
        if LABELS.value_fields.get(block.key) != "type":
            continue
        if known := LABELS.entry_types.get(key_of(block.text)):
            return known
        if block in front:
            types = dict.fromkeys(LABELS.entry_types.values())
            report.error(block.line, f'"{block.text}" isn\'t a type of entry.', suggest(block.text, types))
            return fallback or "personal_project"
    if fallback is None:
        fix = 'Put it in pool/work-experience, pool/projects or pool/oss, or add a line like "type: work_experience".'
        report.error(1, "Nothing says what kind of entry this is.", fix)
    return fallback or "personal_project"


def _is_merged(draft: EntryDraft, report: FileReport) -> bool:
    for block in draft.every("merged"):
        if _UNMERGED.fullmatch(key_of(block.text)):
            cause = "This contribution isn't merged, so it is left out."
            report.hint(block.line, cause, 'Write "merged: true" once it is.')
            return False
        if not _MERGED.fullmatch(key_of(block.text)):
            report.error(block.line, f'"{block.text}" doesn\'t say whether it was merged.', "Write true or false.")
    return True


def _pinned_ids(blocks: list[Block], taken: Collection[str], report: FileReport) -> set[str]:
    pinned: set[str] = set()
    for block in blocks:
        if block.mark and (id_ := block.mark.settings.get("id")):
            if id_ in pinned or id_ in taken:
                report.error(block.line, f'The id "{id_}" is already in use.', f'If this is a copy, remove "id={id_}".')
            pinned.add(id_)
    return pinned


def _id(own_id: Block | None, draft: EntryDraft, taken: Collection[str], report: FileReport) -> str:
    if own_id and ID.fullmatch(id_ := field_text(own_id, report)):
        if id_ in taken:
            report.error(own_id.line, f'The id "{id_}" is already in use.', "If this is a copy, remove the line.")
        return id_
    path = PurePosixPath(report.file)
    named = path.parent if path.stem.casefold() in _NAMED_BY_FOLDER and path.parent.name else path.with_suffix("")
    slug = field_text(own_id or draft.shared.first("slug"), report)
    return unused_id(entry_id(slug or named.name), taken)


def _company(draft: EntryDraft, report: FileReport, *, is_required: bool) -> str:
    companies = draft.every("company")
    first = companies[0] if companies else None
    if first is None and is_required:
        report.error(draft.shared.line, "This job has no company.", 'Add a line like "company: Millrace Bakery".')
    for block in companies[1:]:
        if first and key_of(block.text) != key_of(first.text):
            cause = f"This company differs from the one on line {first.line}."
            report.error(block.line, cause, "Spell them alike, or give each employer its own file.")
    return field_text(first, report)


def _url(draft: EntryDraft, report: FileReport, *, is_exported: bool) -> str:
    """The first address. Every other link is kept as a note."""
    url = ""
    for block in draft.every("url"):
        text, addresses = read_inline(block.text)
        found = next(iter(addresses or _ADDRESS.findall(text)), "")[:MAX_TEXT_LENGTH]
        if is_exported and not url and block.key == "url":
            found = field_text(block, report)
        if url or text != found:
            draft.shared.passages.append(SectionText(block, "other"))
        url = url or found
    return url


def _name(draft: EntryDraft, report: FileReport, *, company: str | None, is_exported: bool) -> str:
    """A project's name. A job has none, and a heading that says more than its company and title is a note."""
    names = [*draft.every("name"), *filter(None, [draft.heading])]
    if company is None and not is_exported:
        names += draft.every("title")
    name = field_text(names[0], report) if names and (company is None or is_exported) else ""
    if company is None and not name and not is_exported:
        name = PurePosixPath(report.file.removesuffix("/raw.md")).stem.replace("-", " ").replace("_", " ")
        report.hint(
            1, f'No name is given, so "{name}" is used.', 'Start the file with a heading like "# Seed Library".'
        )
    titles = [*draft.every("title"), *(block for block, _ in draft.shared.passages if block.key == "role")]
    said = {"", *key_of(" ".join([name, company or "", *(block.text for block in titles)])).split("_")}
    unsaid = (block for block in names if set(key_of(plain_text(block.text)).split("_")) - said)
    draft.shared.passages += [SectionText(block, "other") for block in unsaid]
    return name


def _unused_fields(draft: EntryDraft, own_id: Block | None) -> list[Block]:
    """Fields with a known name and another meaning, such as "type: web app"."""
    return [
        *(block for block in draft.every("type") if key_of(block.text) not in LABELS.entry_types),
        *(block for block in draft.every("order") if not _is_number(block.text)),
        *(block for block in draft.every("id") if block is not own_id),
    ]


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,6}", text))
