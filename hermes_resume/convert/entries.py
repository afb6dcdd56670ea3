"""Jobs and projects as entries of the pool."""

from hermes_resume.convert.contacts import ADDRESS
from hermes_resume.convert.dates import has_unclear_day, period_of
from hermes_resume.convert.items import Items
from hermes_resume.convert.jobs import Job
from hermes_resume.convert.words import mentions, words_of
from hermes_resume.engine.values.placeholders import NO_EMPLOYER, NO_TITLE
from hermes_resume.language.sentences import split_sentences
from pool import ids
from pool.doubts import is_deed
from pool.periods import format_period
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Entry, Role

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
        if not company and mentions(title, "self_employed"):
            company = "Self-employed"
        if not title or not company:
            self.hints.append(
                f'"{title or company}" has no {"employer" if title else "title"} that could be read. Add it.'
            )
        title, company = title or NO_TITLE, company or NO_EMPLOYER
        last = self.entries[-1] if self.entries else None
        if last and last.company.casefold() == company.casefold() and job.heading.company:
            self.entries[-1] = last.model_copy(update={"roles": (*last.roles, self._role(last.id, title, job))})
            return
        entry_id = self._items.claim(ids.entry_id(company))
        role = self._role(entry_id, title, job)
        self.entries.append(Entry(id=entry_id, type="work_experience", company=company, roles=(role,)))

    def add_project(self, project: Job) -> None:
        name = project.heading.company
        entry_id = self._items.claim(ids.entry_id(name))
        url = next((text for text in project.heading.spare if ADDRESS.fullmatch(text)), "")
        project.heading.spare = [text for text in project.heading.spare if text != url]
        role = self._role(entry_id, "", project)
        self.entries.append(Entry(id=entry_id, type="personal_project", name=name, url=url, roles=(role,)))

    def add_notes(self, texts: list[str]) -> None:
        self.entries.append(self._items.loose_notes(texts))

    def _role(self, entry_id: str, title: str, job: Job) -> Role:
        pieces = job.heading.pieces
        facts, asides = _facts_and_asides(job)
        self.bullets += [line.text for line in job.body if line.bullet]
        notes = [*job.heading.spare, *pieces.spare, *job.asides, *(link for line in job.body for link in line.links)]
        period = period_of(pieces.dates, self._day_first)
        if words_of(format_period(period)) != words_of(pieces.dates):
            notes.append(f"Dates as written: {pieces.dates}")
        where = f" at {job.heading.company}" if job.heading.company else ""
        if title and not period.start:
            self.hints.append(f'"{title}"{where} has no dates that could be read. Add them.')
        elif has_unclear_day(pieces.dates, self._day_first):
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


def _facts_and_asides(job: Job) -> tuple[list[str], list[str]]:
    """A bullet is a fact. A paragraph beside bullets often describes the employer, so it must say what was done."""
    facts: list[str] = []
    asides: list[str] = []
    has_bullets = any(line.bullet for line in job.body)
    for line in job.body:
        if line.bullet:
            facts.append(line.text)
            continue
        for sentence in split_sentences(line.text):
            is_fact = is_deed(sentence[:MAX_TEXT_LENGTH]) if has_bullets else ":" not in sentence[:25]
            (facts if is_fact else asides).append(sentence)
    return facts, asides
