"""What the JSON Resume and RenderCV readers share. They take the keys that they know, and the rest becomes notes."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from hermes_resume.convert.converted import Converted
from hermes_resume.engine.values.placeholders import NO_EMPLOYER, NO_NAME, NO_PROJECT, NO_TITLE
from pool import ids
from pool.errors import UserError
from pool.folder.markup import read_inline
from pool.periods import format_period, parse_period
from pool.schema.base import MAX_TEXT_LENGTH, one_line
from pool.schema.evidence import Entry, EntryType, Fact, Note, NoteKind, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Certification, Education, Profile

LOOSE_NOTES = "Notes from the resume"
MAX_LINES = 5000

_BULLET = re.compile(r"^\s*[-*•+]\s+")
# A blank line or a bullet starts a new line. Any other break only wraps one.
_LINE_BREAK = re.compile(r"\n(?=[ \t]*(?:\n|[-*•+] ))")


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def spelled_out(value: Any) -> str:
    """Any value as words, with the addresses that stood behind its links."""
    if isinstance(value, dict):
        return "; ".join(f"{key}: {text}" for key, item in value.items() if (text := spelled_out(item)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(spelled_out, value)))
    text, addresses = read_inline("" if value is None else str(value))
    return " ".join([text, *(f"({address})" for address in addresses)]).strip()


class Record:
    """One mapping of the file. Reading a key takes it out, so what remains is what has no place."""

    def __init__(self, value: Any, main_key: str = "name") -> None:
        self.fields: dict[str, Any] = dict(value) if isinstance(value, dict) else {main_key: value}
        # Each address that stood behind a link, with the text that held it.
        self.addresses: dict[str, str] = {}

    def take(self, key: str) -> Any:
        return self.fields.pop(key, None)

    def text(self, *keys: str) -> str:
        """The first of these that holds one line's worth of text."""
        for key in keys:
            value = self.fields.get(key)
            if isinstance(value, str) and 0 < len(value.strip()) <= MAX_TEXT_LENGTH // 4:
                return self._plain(self.take(key))
        return ""

    def lines(self, *keys: str) -> list[str]:
        values = (value for key in keys for value in listed(self.take(key)))
        texts = (value if isinstance(value, str) else spelled_out(value) for value in values)
        lines = (self._plain(_BULLET.sub("", line)) for text in texts for line in _LINE_BREAK.split(text))
        return [piece for line in lines for piece in _within_limit(line)]

    def address(self, *keys: str) -> str:
        """An address is no Markdown: its underscores stay."""
        for key in keys:
            if isinstance(value := self.fields.get(key), str) and 0 < len(value.strip()) <= MAX_TEXT_LENGTH:
                return one_line(self.take(key))
        return ""

    def address_behind(self, text: str) -> str:
        address = next((address for address, holder in self.addresses.items() if holder == text), "")
        if not address or len(address) > MAX_TEXT_LENGTH:
            return ""
        del self.addresses[address]
        return address

    def rest(self) -> list[str]:
        unread = [text for key, value in self.fields.items() if (text := spelled_out({key: value}))]
        return [*unread, *(f"Link: {address}" for address in self.addresses)]

    def _plain(self, markdown: str) -> str:
        text, addresses = read_inline(markdown)
        self.addresses |= {address: text for address in addresses if address not in self.addresses}
        return text


class Collector:
    """A draft that grows as a file is read."""

    def __init__(self) -> None:
        self.hints: list[str] = []
        self.profile: dict[str, Any] = {"links": [], "languages": [], "education": [], "certifications": []}
        self.skills: dict[str, list[str]] = {}
        self._entries: dict[tuple[EntryType, str], Entry] = {}
        self._loose: list[str] = []
        self._taken: set[str] = set()

    def keep(self, heading: str, texts: Iterable[str]) -> None:
        self._loose += [f"{heading}: {text}" for text in texts if text]

    def period(self, record: Record, start_key: str, end_key: str, single_key: str = "date") -> Period:
        """Both formats leave out the end of what is still going on. Dates that can't be read stay in the record."""
        start, end, single = (spelled_out(record.fields.get(key)) for key in (start_key, end_key, single_key))
        written = single or (f"{start} – {end or 'Present'}" if start else end)
        try:
            period = parse_period(re.sub(r"(?<=\d{4}-\d\d-\d\d)T[\d:.]+Z?", "", written))
        except UserError as error:
            self.hints.append(f"{error} They were kept as a note.")
            return Period()
        for key in [single_key] if single else [start_key, end_key]:
            record.take(key)
        return period if single or start else period.model_copy(update={"start": None})

    def add_role(
        self, kind: EntryType, label: str, record: Record, *, summary: list[str], highlights: list[str], **fields: Any
    ) -> None:
        """A summary above highlights sets the scene. On its own, it is all that was said of the work."""
        url = record.address("url", "website") or record.address_behind(label)
        if kind == "work_experience" and not fields.get("title"):
            fields["title"] = NO_TITLE
        if not label:
            label = NO_EMPLOYER if kind == "work_experience" else NO_PROJECT
            self.hints.append(f"An entry has no name, and is called “{label}”.")
        entry = self._entries.get((kind, label.casefold()))
        entry_id = entry.id if entry else self._id(ids.entry_id(label))
        if entry and url not in {"", entry.url}:
            record.addresses[url] = label
        role = Role(
            id=self._id(ids.role_id(entry_id, fields.get("title", ""))),
            facts=tuple(
                Fact(id=self._id(ids.fact_id(entry_id, text)), text=text)
                for text in dict.fromkeys(highlights or summary)
            ),
            notes=(
                *self._notes(entry_id, summary if highlights else [], "context"),
                *self._notes(entry_id, record.rest()),
            ),
            **fields,
        )
        if entry and entry.is_job:
            entry = entry.model_copy(update={"roles": (*entry.roles, role)})
        elif entry:
            # A project has one role, so its namesake is another project.
            entry = Entry(id=self._id(entry_id), type=kind, name=label, url=url, roles=(role,))
            label = entry.id
        else:
            company, name = (label, "") if kind == "work_experience" else ("", label)
            entry = Entry(id=entry_id, type=kind, company=company, name=name, url=url, roles=(role,))
        self._entries[kind, label.casefold()] = entry

    def add_degree(self, record: Record, degree: str, period: Period) -> None:
        if school := record.text("institution", "school", "name"):
            self.profile["education"].append(Education(school=school, degree=degree, dates=format_period(period)))
            self.keep(school, record.rest())
        else:
            self.keep("Education", [degree, format_period(period), *record.rest()])

    def add_certificate(self, record: Record, name: str, issuer: str) -> None:
        if name:
            self.profile["certifications"].append(Certification(name=name, issuer=issuer))
        self.keep(name or "Certificate", [*record.rest(), "" if name else issuer])

    def add_skills(self, group: str, skills: Iterable[str]) -> None:
        self.skills.setdefault(group or "Skills", []).extend(filter(None, skills))

    def finish(self, text: str) -> Converted:
        if not self.profile.get("name"):
            self.profile["name"] = NO_NAME
            self.hints.append("The file gives no name.")
        if len(summary := self.profile.get("summary", "")) > MAX_TEXT_LENGTH:
            self.keep("Summary", [summary])
            del self.profile["summary"]
        for key in ("links", "languages"):
            self.profile[key] = list(dict.fromkeys(filter(None, self.profile[key])))
        provable = {group: list(dict.fromkeys(skills)) for group, skills in self.skills.items() if skills}
        profile = Profile.model_validate({**self.profile, "skills": {"provable": provable}})
        return Converted(Inputs(profile=profile, entries=self.entries()), text, tuple(dict.fromkeys(self.hints)))

    def entries(self) -> tuple[Entry, ...]:
        if self._loose:
            self.hints.append(f"What has no place on a resume here is kept under “{LOOSE_NOTES}”, and never prints.")
            entry_id = self._id(ids.entry_id(LOOSE_NOTES))
            role = Role(id=self._id(ids.role_id(entry_id, "")), notes=tuple(self._notes(entry_id, self._loose)))
            return (
                *self._entries.values(),
                Entry(id=entry_id, type="personal_project", name=LOOSE_NOTES, roles=(role,)),
            )
        return tuple(self._entries.values())

    def _notes(self, entry_id: str, texts: Iterable[str], kind: NoteKind = "other") -> Iterator[Note]:
        for piece in dict.fromkeys(piece for text in texts for piece in _within_limit(text)):
            yield Note(id=self._id(ids.note_id(entry_id, piece)), kind=kind, text=piece)

    def _id(self, wanted: str) -> str:
        if len(self._taken) >= MAX_LINES:
            raise UserError(f"The resume has more than {MAX_LINES:,} lines. Shorten it.")
        self._taken.add(made := ids.unused_id(wanted, self._taken))
        return made


def _within_limit(text: str) -> list[str]:
    return textwrap.wrap(text, MAX_TEXT_LENGTH, break_on_hyphens=False)
