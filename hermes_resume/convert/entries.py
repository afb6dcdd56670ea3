"""Jobs, degrees, projects and lists as entries of the evidence."""

from hermes_resume.convert.contacts import ADDRESS
from hermes_resume.convert.converted import Items
from hermes_resume.convert.dates import has_unclear_day, period_of
from hermes_resume.convert.jobs import Job, is_break
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.words import mentions
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.words import words_of
from pool import ids
from pool.doubts import is_deed
from pool.periods import format_period
from pool.schema.base import MAX_TEXT_LENGTH, NO_EMPLOYER, NO_TITLE
from pool.schema.evidence import Entry, Role
from pool.schema.sections import SECTIONS, EntryType

_MOST_ENTRIES = 500


class Entries:
    def __init__(self, day_first: bool | None) -> None:
        self.entries: list[Entry] = []
        self.hints: list[str] = []
        self.bullets: list[str] = []
        self._items = Items(set())
        self._day_first = day_first

    @property
    def is_full(self) -> bool:
        return len(self.entries) >= _MOST_ENTRIES

    def add_job(self, job: Job) -> None:
        title, company = job.heading.title, job.heading.company
        if is_break(job.heading):
            self._add_break(job)
            return
        if company and words_of(title)[-1:] == ["volunteer"]:
            self.add_role("volunteering", job)
            return
        if not company and mentions(title, "self_employed"):
            company = "Self-employed"
        if not title or not company:
            self.hints.append(
                f'"{title or company}" has no {"employer" if title else "title"} that could be read. Add it.'
            )
        self._add("work_experience", company or NO_EMPLOYER, title or NO_TITLE, job)

    def add_role(self, kind: EntryType, job: Job, heading: str = "") -> None:
        """A degree, or a post that is no paid job."""
        self._add(kind, job.heading.company, job.heading.title, job, heading)

    def add_list(self, kind: EntryType, texts: list[str], heading: str = "") -> None:
        if not texts:
            return
        self.bullets += texts
        entry_id = self._items.claim(ids.entry_id(heading or SECTIONS[kind].heading))
        role = Role(id=self._items.claim(ids.role_id(entry_id, "")), facts=self._items.facts(entry_id, texts))
        self.entries.append(Entry(id=entry_id, type=kind, heading=heading, roles=(role,)))

    def _add(self, kind: EntryType, company: str, title: str, job: Job, heading: str = "") -> None:
        last = self.entries[-1] if self.entries else None
        is_same = last and (last.type, last.heading, last.company.casefold()) == (kind, heading, company.casefold())
        if last and is_same and job.heading.company:
            self.entries[-1] = last.model_copy(update={"roles": (*last.roles, self._role(kind, last.id, title, job))})
            return
        entry_id = self._items.claim(ids.entry_id(company or title))
        role = self._role(kind, entry_id, title, job)
        self.entries.append(Entry(id=entry_id, type=kind, company=company, heading=heading, roles=(role,)))

    def _add_break(self, job: Job) -> None:
        names = [name for row in job.heading.pieces.rows for name in row]
        job.heading.spare, job.body = [], [*(SourceLine(name, bullet=True) for name in names[1:]), *job.body]
        entry_id = self._items.claim(ids.entry_id(names[0]))
        role = self._role("career_break", entry_id, "", job)
        self.entries.append(Entry(id=entry_id, type="career_break", name=names[0], roles=(role,)))

    def add_project(self, project: Job) -> None:
        name = project.heading.company
        entry_id = self._items.claim(ids.entry_id(name))
        url = next((text for text in project.heading.spare if ADDRESS.fullmatch(text)), "")
        project.heading.spare = [text for text in project.heading.spare if text != url]
        # What stands beside a project's name says what it is, or what it was made with.
        said = [text for text in project.heading.spare if not ADDRESS.fullmatch(text)]
        project.heading.spare = [text for text in project.heading.spare if text not in said]
        project.body = [*([SourceLine(_joined(said))] if said else []), *project.body]
        role = self._role("personal_project", entry_id, "", project)
        self.entries.append(Entry(id=entry_id, type="personal_project", name=name, url=url, roles=(role,)))

    def add_notes(self, texts: list[str]) -> None:
        self.entries.append(self._items.loose_notes(texts))

    def _role(self, kind: EntryType, entry_id: str, title: str, job: Job) -> Role:
        pieces = job.heading.pieces
        facts, asides = _facts_and_asides(job, is_job=kind == "work_experience")
        self.bullets += [line.text for line in job.body if line.bullet or kind == "career_break"]
        notes = [*job.heading.spare, *pieces.spare, *job.asides, *(link for line in job.body for link in line.links)]
        period = period_of(pieces.dates, self._day_first)
        if words_of(format_period(period)) != words_of(pieces.dates):
            notes.append(f"Dates as written: {pieces.dates}")
        if kind == "education" and pieces.dates and ("expected" in pieces.dates.lower() or not format_period(period)):
            facts.insert(0, pieces.dates)
            self.bullets.append(pieces.dates)
        where = f" at {job.heading.company}" if job.heading.company else ""
        if has_unclear_day(pieces.dates, self._day_first):
            self.hints.append(f'"{pieces.dates}"{where} could have the day or the month first. Add the months.')
        return Role(
            id=self._items.claim(ids.role_id(entry_id, title)),
            title=title,
            period=period,
            location=pieces.place,
            employment_type=pieces.employment,
            facts=self._items.facts(entry_id, facts),
            notes=(*self._items.notes(entry_id, asides, "aside"), *self._items.notes(entry_id, notes)),
        )


def _joined(parts: list[str]) -> str:
    return parts[0] + "".join(f" {part}" if part[0].islower() else f", {part}" for part in parts[1:])


def _facts_and_asides(job: Job, *, is_job: bool) -> tuple[list[str], list[str]]:
    """A bullet is a fact. A paragraph beside bullets often describes the employer, so it must say what was done."""
    facts: list[str] = []
    asides: list[str] = []
    has_bullets = any(line.bullet for line in job.body)
    for line in job.body:
        if ADDRESS.fullmatch(line.text) and "/" in line.text:
            job.asides.append(line.text)
            continue
        if line.bullet or not is_job:
            facts.append(line.text)
            continue
        for sentence in split_sentences(line.text):
            is_fact = is_deed(sentence[:MAX_TEXT_LENGTH]) if has_bullets else ":" not in sentence[:25]
            (facts if is_fact else asides).append(sentence)
    return facts, asides
