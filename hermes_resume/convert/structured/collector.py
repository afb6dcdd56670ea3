import re
from collections.abc import Iterable
from typing import Any

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.items import LOOSE_NOTES_HINT, Items, fitted, keys_of
from hermes_resume.convert.structured.record import Record, spelled_out
from hermes_resume.engine.values.placeholders import NO_EMPLOYER, NO_NAME, NO_PROJECT, NO_TITLE
from pool import ids
from pool.errors import UserError
from pool.periods import format_period, parse_period
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Entry, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Certification, Education, Profile
from pool.schema.sections import EntryType


class Collector:
    """A draft that grows as a file is read."""

    def __init__(self) -> None:
        self.hints: list[str] = []
        self.profile: dict[str, Any] = {"links": [], "languages": [], "education": [], "certifications": []}
        self.skills: dict[str, list[str]] = {}
        self._entries: dict[tuple[EntryType, str], Entry] = {}
        self._loose: list[str] = []
        self._bullets: list[str] = []
        self._items = Items(set())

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
        entry_id = entry.id if entry else self._items.claim(ids.entry_id(label))
        if entry and url not in {"", entry.url}:
            record.addresses[url] = label
        self._bullets += highlights
        role = Role(
            id=self._items.claim(ids.role_id(entry_id, fields.get("title", ""))),
            facts=self._items.facts(entry_id, highlights or summary),
            notes=(
                *self._items.notes(entry_id, summary if highlights else [], "context"),
                *self._items.notes(entry_id, record.rest()),
            ),
            **fields,
        )
        if entry and entry.is_job:
            entry = entry.model_copy(update={"roles": (*entry.roles, role)})
        elif entry:
            # A project has one role, so its namesake is another project.
            entry = Entry(id=self._items.claim(entry_id), type=kind, name=label, url=url, roles=(role,))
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
            self.profile[key] = fitted(self.profile[key])
        provable = {group: list(dict.fromkeys(skills)) for group, skills in self.skills.items() if skills}
        profile = Profile.model_validate({**self.profile, "skills": {"provable": provable}})
        inputs = Inputs(profile=profile, entries=self.entries())
        return Converted(inputs, text, tuple(dict.fromkeys(self.hints)), keys_of(self._bullets))

    def entries(self) -> tuple[Entry, ...]:
        if not self._loose:
            return tuple(self._entries.values())
        self.hints.append(LOOSE_NOTES_HINT)
        return (*self._entries.values(), self._items.loose_notes(self._loose))
