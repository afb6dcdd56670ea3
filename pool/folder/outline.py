"""Sorts an entry's blocks: which role each belongs to, and which section it stands in."""

import re
from typing import NamedTuple

from pool.errors import UserError
from pool.folder.blocks import Block
from pool.folder.drafts import EntryDraft, RoleDraft, SectionText
from pool.folder.labels import LABELS, TextKind, key_of, says_private, section_of
from pool.folder.markup import plain_text
from pool.periods import parse_period

# A "result:" field counts under "Context", but not under "Private".
_NEVER_DEEDS = {"private", "ownership", "metrics", "cannot_prove", "weak_proof", "strong_proof"}
_LISTS = {"skills", "url", "dates"}
_MAX_LENGTH = 250
_NUMBERED = re.compile(r"(?:role|position|job|title)(?: #?\d{1,2}\b ?[:.—–-]?| ?:) ?", re.IGNORECASE)
_SEPARATOR = re.compile(r": | ?\(| [—–|·-] |, ")
_DATED = re.compile(r"(?:\b(?:19|20)|['’/])\d\d\b")


class RoleLine(NamedTuple):
    title: str
    dates: str
    is_numbered: bool


class _Heading(NamedTuple):
    level: int
    section: TextKind
    role: RoleDraft | None = None


def sort_blocks(blocks: list[Block], *, is_job: bool) -> EntryDraft:
    outline = _Outline(blocks, is_job)
    for block in blocks:
        outline.add(block)
    return outline.draft


class _Outline:
    def __init__(self, blocks: list[Block], is_job: bool) -> None:
        self.is_job = is_job
        self.draft = EntryDraft()
        self.role = self.draft.shared
        self.headings: list[_Heading] = []
        self.section: TextKind = "open"
        # The field that the bullets now being read belong to, as under "skills:".
        self.open_field: Block | None = None
        self.roles_by_name: dict[str, RoleDraft] = {}
        self.titled_headings = _headings_over_titles(blocks)
        self.dated_headings_are_roles = _a_dated_heading_is_a_title(blocks)

    def add(self, block: Block) -> None:
        if block.kind == "heading":
            self._heading(block)
        elif block.kind == "remark":
            self.role.passages.append(SectionText(block, "private"))
            # At the start of a line, it is a label over what follows.
            if says_private(block.text) and not block.depth:
                self.section = "private"
        elif block.key and block.key != "wording":
            self._field(block)
        elif not self._list_item(block):
            self.open_field = None
            self._text(block)

    @property
    def _heading_section(self) -> TextKind:
        return self.headings[-1].section if self.headings else "open"

    def _heading(self, block: Block) -> None:
        text = plain_text(block.text)
        is_private = block.is_private or says_private(text)
        follows_bullets = any(each.kind == "bullet" for each, _ in self.role.passages) and section_of(text) == "private"
        is_first = not self.headings and self.draft.heading is None and not says_private(text) and not follows_bullets
        self._close_headings(block.depth)
        above, known = self._heading_section, section_of(text)
        self.open_field = None
        if is_first and block.depth == 1 and not block.mark and not read_role_line(text).is_numbered:
            self.draft.heading = block
            heading = _Heading(block.depth, "open")
        elif role := self._role_under(block, read_role_line(text), known):
            self.role = role
            heading = _Heading(block.depth, "deeds" if above == "deeds" else "open", role)
        else:
            if known is None:
                self.role.passages.append(SectionText(block, "other"))
            section = known or ("other" if above == "open" else above)
            heading = _Heading(block.depth, "open" if block.line in self.titled_headings else section)
        if is_private or above == "private":
            heading = heading._replace(section="private")
        self.headings.append(heading)
        self.section = heading.section

    def _close_headings(self, level: int) -> None:
        """A role ends with its heading, unless its sections stand at that heading's own level."""
        had_subheadings = False
        while self.headings and self.headings[-1].level >= level:
            closed = self.headings[-1]
            if closed.role and closed.level == level and not had_subheadings:
                self.headings[-1] = closed._replace(level=level - 1)
                return
            if self.headings.pop().role:
                self.role = self.draft.shared
            had_subheadings = True

    def _role_under(self, block: Block, line: RoleLine, known: TextKind | None) -> RoleDraft | None:
        if block.mark and block.mark.kind == "role":
            return self._new_role(RoleDraft(block.line, id=block.mark.settings.get("id")))
        if not self.is_job:
            return None
        if listed := self.roles_by_name.get(key_of(line.dates)) or self.roles_by_name.get(key_of(line.title)):
            return listed
        is_dated = line.dates and (self.dated_headings_are_roles or (not known and self._heading_section == "open"))
        if line.is_numbered or is_dated:
            return self._new_role(RoleDraft(block.line, title=line.title, dates=line.dates))
        if block.line in self.titled_headings and self.role.first("title"):
            return self._new_role(RoleDraft(block.line))
        return None

    def _new_role(self, role: RoleDraft) -> RoleDraft:
        self.draft.roles.append(role)
        return role

    def _field(self, block: Block) -> None:
        name = LABELS.value_fields.get(block.key)
        if name == "skills" and (block.is_private or self.section == "private"):
            self.role.passages.append(SectionText(block, "private"))
            self.section = self.section if block.text else "private"
        elif name and name != "skills" and block.kind == "bullet" and self.section == "deeds":
            self.role.passages.append(SectionText(block, "deeds"))
        elif name:
            self._value_field(name, block)
        else:
            self._text_field(block)

    def _value_field(self, name: str, block: Block) -> None:
        title = self.role.first("title")
        if name == "title" and self.is_job and title and key_of(title.text) != key_of(block.text):
            self.role = self._new_role(RoleDraft(block.line))
        if block.text:
            self.role.fields.setdefault(name, []).append(block)
        self.open_field = block
        self.section = self._heading_section

    def _text_field(self, block: Block) -> None:
        section = LABELS.text_fields.get(block.key, "other")
        if block.is_private:
            section = "private"
        elif section == "deeds" and self._heading_section in _NEVER_DEEDS:
            section = self._heading_section
        if block.text:
            self.role.passages.append(SectionText(block, section))
        covers_what_follows = block.kind == "paragraph" and section in {"deeds", "ownership", "metrics"}
        if covers_what_follows or not block.text:
            self.section = section
        elif block.kind == "paragraph" and section != "private":
            self.section = self._heading_section
        self.open_field = None

    def _list_item(self, block: Block) -> bool:
        """Takes the block as a value of the field above it, if that is what it is."""
        owner = self.open_field
        if owner is None or block.mark or block.is_private:
            return False
        name = LABELS.value_fields[owner.key]
        if name == "dates" and self.is_job and block.kind == "bullet" and self._nested_role(block, owner):
            return True
        is_list = name in _LISTS and block.kind == "bullet" and (not owner.text or block.depth > owner.depth)
        if is_list or (not owner.text and block.line == owner.line + 1 and block.kind == "paragraph"):
            self.role.fields.setdefault(name, []).append(block)
            return True
        return False

    def _nested_role(self, block: Block, owner: Block) -> bool:
        line = read_role_line(plain_text(block.text))
        if not line.dates or (block.depth <= owner.depth and block.text.endswith(".")):
            return False
        role = self._new_role(RoleDraft(block.line, title=line.title, dates=line.dates))
        self.roles_by_name |= {key_of(line.title): role, key_of(line.dates): role}
        return True

    def _text(self, block: Block) -> None:
        if block.kind == "paragraph" and says_private(block.text) and not block.mark:
            self.section = "private"
        if self.section == "skills" and not block.mark and not block.is_private:
            self.role.fields.setdefault("skills", []).append(block)
        else:
            self.role.passages.append(SectionText(block, self.section))


def _is_title(block: Block) -> bool:
    return LABELS.value_fields.get(block.key) == "title"


def _headings_over_titles(blocks: list[Block]) -> set[int]:
    lines, heading_line = set(), 0
    for block in blocks:
        if block.kind == "heading":
            heading_line = block.line
        elif _is_title(block):
            lines.add(heading_line)
    return lines


def _a_dated_heading_is_a_title(blocks: list[Block]) -> bool:
    """Whether a dated heading repeats a `title:`. Then such headings name roles, and not "Kitchen refit (2021)"."""
    titles = {key_of(block.text) for block in blocks if _is_title(block)}
    lines = (read_role_line(plain_text(block.text)) for block in blocks if block.kind == "heading")
    return any(line.dates and key_of(line.title) in titles for line in lines)


def read_role_line(text: str) -> RoleLine:
    """Reads a line that names a role: "Role 2: Head Baker (2019 – 2022)", "Head Baker: 2019 – 2022"."""
    numbered = _NUMBERED.match(text)
    text = (text[numbered.end() :] if numbered else text).rstrip(": ")
    for separator in _SEPARATOR.finditer(text if len(text) <= _MAX_LENGTH else ""):
        before, after = text[: separator.start()], text[separator.end() :]
        if _are_dates(dates := after.removesuffix(")") if "(" in separator[0] else after):
            return RoleLine(before, dates, bool(numbered))
        if separator[0] == ": " and _are_dates(before):
            return RoleLine(after, before, bool(numbered))
    return RoleLine(text, "", bool(numbered))


def _are_dates(text: str) -> bool:
    try:
        return parse_period(text).start is not None
    except UserError:
        # Dates that are mistyped still mark a role, and are reported when the role's period is read.
        return bool(_DATED.search(text)) and not re.search(r"[^\W\d]{10}|[:(,]|^(?:[^\W\d]+\W+){2}", text)
