import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from hermes_resume.convert.certificates import read_certifications
from hermes_resume.convert.converted import LOOSE_NOTES_HINT, Converted, Items, fitted, keys_of
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.structured.record import Record, spelled_out
from pool import ids
from pool.errors import UserError
from pool.periods import format_period, parse_period
from pool.schema.base import MAX_TEXT_LENGTH, NO_EMPLOYER, NO_NAME, NO_PROJECT, NO_TITLE
from pool.schema.evidence import Entry, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Certification, Profile
from pool.schema.sections import SECTIONS, EntryType


class Collector:
    """A draft that grows as a file is read."""

    def __init__(self) -> None:
        self.hints: list[str] = []
        self.profile: dict[str, Any] = {"links": [], "languages": [], "certifications": []}
        self.skills: dict[str, list[str]] = {}
        self._entries: dict[tuple[EntryType, str, str], Entry] = {}
        self._loose: list[str] = []
        self._bullets: list[str] = []
        self._items = Items(set())

    def keep(self, heading: str, texts: Iterable[str]) -> None:
        self._loose += [f"{heading}: {text}" for text in texts if text]

    def period(self, record: Record, start_key: str, end_key: str) -> Period:
        """Both formats leave out the end of what is still going on. Dates that can't be read stay in the record."""
        single_key = "releaseDate" if "releaseDate" in record.fields else "date"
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
        self,
        kind: EntryType,
        label: str,
        record: Record,
        *,
        summary: list[str],
        highlights: list[str],
        heading: str = "",
        **fields: Any,
    ) -> None:
        """Beside `highlights`, the `summary` becomes notes. Without them, it becomes the role's facts."""
        section = SECTIONS[kind]
        heading = "" if heading.casefold() == section.heading.casefold() else heading[:MAX_TEXT_LENGTH]
        url = (record.address("url", "website") or record.address_behind(label)) if label else ""
        if kind == "work_experience" and not fields.get("title"):
            fields["title"] = NO_TITLE
        if not label and not section.may_be_a_list:
            label = NO_EMPLOYER if kind == "work_experience" else NO_PROJECT
            self.hints.append(f"An entry has no name, and is called “{label}”.")
        key = (kind, heading, label.casefold())
        entry = self._entries.get(key)
        entry_id = entry.id if entry else self._items.claim(ids.entry_id(label or heading or section.heading))
        if entry and url not in {"", entry.url}:
            record.addresses[url] = label
        self._bullets += highlights
        facts = self._items.facts(entry_id, highlights or summary)
        notes = (
            *self._items.notes(entry_id, summary if highlights else [], "context"),
            *self._items.notes(entry_id, record.rest()),
        )
        if entry and not label and _is_bare(fields) and _is_bare(dict(last := entry.roles[-1])):
            longer = last.model_copy(update={"facts": (*last.facts, *facts), "notes": (*last.notes, *notes)})
            self._entries[key] = entry.model_copy(update={"roles": (*entry.roles[:-1], longer)})
            return
        role_id = self._items.claim(ids.role_id(entry_id, fields.get("title", "")))
        role = Role(id=role_id, facts=facts, notes=notes, **fields)
        if entry and section.has_company and label:
            self._entries[key] = entry.model_copy(update={"roles": (*entry.roles, role)})
            return
        if entry:
            # A project has one role, so its namesake is another project.
            entry_id = self._items.claim(entry_id)
            key = (kind, heading, entry_id)
        company, name = (label, "") if section.has_company else ("", label)
        self._entries[key] = Entry(
            id=entry_id, type=kind, company=company, name=name, url=url, heading=heading, roles=(role,)
        )

    def add_line(
        self, kind: EntryType, record: Record, parts: Iterable[str], *, heading: str = "", is_sure: bool = True
    ) -> None:
        """An award or the like is one fact of a plain list, so that it is chosen and cited whole."""
        day = format_period(self.period(record, "startDate", "endDate"))
        title = ", ".join(filter(None, [*parts, day]))
        text = ": ".join(filter(None, [title, " ".join(record.lines("summary", "description"))]))
        lines = [*fitted([text]), *record.lines("highlights")]
        if not lines:
            self.keep(heading or SECTIONS[kind].heading, record.rest())
            return
        sure, unsure = (lines, []) if is_sure else ([], lines)
        self.add_role(kind, "", record, heading=heading, highlights=sure, summary=unsure)

    def add_degree(self, record: Record, degree: str, period: Period) -> None:
        if not (school := record.text("institution", "school", "name")):
            self.keep("Education", [degree, format_period(period), *record.rest()])
            return
        grade, courses = record.text("score", "grade", "gpa"), "; ".join(record.lines("courses"))
        self.add_role(
            "education",
            school,
            record,
            heading=record.text("section"),
            title=degree,
            period=period,
            location=record.text("location"),
            summary=[],
            highlights=[
                # A bare number says nothing. "GPA" would claim a scale that the file doesn't name.
                *fitted([f"Grade: {grade}" if re.fullmatch(r"[\d\W]+", grade) else grade]),
                *record.lines("summary", "highlights"),
                *fitted([courses and f"Coursework: {courses}"]),
            ],
        )

    def add_certificate(self, record: Record, name: str, issuer: str) -> None:
        if name:
            held = Certification(name=name, issuer=issuer, expires=_expiry(record, name))
            self.profile["certifications"].append(held)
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


def _is_bare(role: dict[str, Any]) -> bool:
    return not role.get("title") and not role.get("location") and role.get("period", Period()) == Period()


def _expiry(certificate: Record, name: str) -> date | None:
    """None of the formats has a field for it, so it is in a key of our exports or among the certificate's words."""
    with suppress(ValueError):
        day = date.fromisoformat(spelled_out(certificate.fields.get("expires")))
        certificate.take("expires")
        certificate.take("validity")
        return day
    said = (SourceLine(f"Certificate, {words}") for words in [*certificate.rest(), name])
    return next((held.expires for held in read_certifications(said) if held.expires), None)
