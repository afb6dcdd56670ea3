"""The resume that a set of lines makes. Names, titles, dates and degrees are copied from the inputs."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date

from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.chronology import is_ahead, newest_first, period_in, roles_newest_first
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.resume import (
    Credential,
    EntryBlock,
    Line,
    Mention,
    Resume,
    RoleBlock,
    SectionBlock,
    SkillGroup,
    short_degree,
)
from hermes_resume.engine.values.wording import Rewording
from hermes_resume.engine.write.defaults import page_for, section_order
from hermes_resume.engine.write.header import header, web_link
from hermes_resume.engine.write.skills_section import skills_section
from pool.periods import format_month, format_period
from pool.schema.evidence import Entry, Month, Period
from pool.schema.inputs import Inputs
from pool.schema.profile import Certification
from pool.schema.sections import SECTIONS, SectionName

# People write a later date, such as 9999-12-31, for "never".
_LAST_REAL_YEAR = 2100


def compose(
    inputs: Inputs,
    requirements: Sequence[Requirement],
    chosen: Sequence[Line | Mention],
    as_of: date,
    summary: Rewording | None = None,
    leading: Collection[str] = (),
    first: Sequence[str] = (),
    skills: tuple[SkillGroup, ...] | None = None,
) -> Resume:
    """Lines come most valuable first, and print in that order in a job. Jobs in `leading` go above newer ones.

    The lines in `first`, by id, print in that order before the others of their role. No line changes the skills
    section, so a caller that composes many times can hand it over.
    """
    profile, is_barred = inputs.profile, Limits(inputs).bars_certificate
    certificates = [held for held in profile.certifications if held.is_valid_on(as_of) and not is_barred(held.name)]
    text = summary.text if summary else profile.summary
    skills = skills_section(inputs, requirements) if skills is None else skills
    of_profile: dict[SectionName, object] = {"summary": text, "skills": skills, "certifications": certificates}

    # Entries that share a heading share a section, whatever their kinds.
    headings: dict[str, tuple[SectionName, str]] = {
        name: (name, name.capitalize()) for name, content in of_profile.items() if content
    }
    under = defaultdict(list)
    for heading, block in _blocks(inputs, chosen, as_of, leading):
        headings.setdefault(heading.casefold(), (SECTIONS[block.type].name, heading))
        under[heading.casefold()].append(_in_order(block, first) if first else block)
    # A plain list goes first, where it can't be taken for the lines of the entry above it.
    sections = (
        SectionBlock(name=name, heading=heading, entries=tuple(sorted(under[key], key=lambda e: not e.is_list)))
        for key, (name, heading) in headings.items()
    )
    order = section_order(inputs, certificates, as_of)
    return Resume(
        page=page_for(inputs, as_of),
        header=header(profile),
        sections=tuple(sorted(sections, key=lambda section: order.index(section.name))),
        summary=text,
        summary_facts=summary.facts if summary else (),
        skills=skills,
        certifications=tuple(map(_certificate, certificates)),
    )


def _blocks(
    inputs: Inputs, chosen: Sequence[Line | Mention], as_of: date, leading: Collection[str]
) -> Iterator[tuple[str, EntryBlock]]:
    """Each entry that prints, in order, after the heading that it goes under."""
    given = {line.id for line in chosen if isinstance(line, Line)}
    printed = [item for item in chosen if isinstance(item, Mention) or given.issuperset(item.needs)]
    by_role = defaultdict(list)
    for line in printed:
        if isinstance(line, Line):
            by_role[line.role].append(line)
    by_id = {entry.id: entry for entry in inputs.entries}
    wanted = {item.entry: by_id[item.entry] for item in printed}

    for entry in sorted(newest_first(inputs.entries), key=lambda entry: entry.id not in leading):
        prints = entry.id in wanted or entry.section.always_prints
        if prints and entry.section.name not in {"projects", "education"}:
            block = _entry_block(entry, by_role, as_of)
            if block.lines or not block.is_list:
                yield _heading(entry, inputs), block
    # Projects go by their worth to the job.
    for entry in wanted.values():
        if entry.section.is_project:
            yield _heading(entry, inputs), _entry_block(entry, by_role, as_of)
    yield from _schooling(inputs, by_role, as_of)


def _in_order(block: EntryBlock, first: Sequence[str]) -> EntryBlock:
    def place(line: Line) -> int:
        return first.index(line.id) if line.id in first else len(first)

    roles = (role.model_copy(update={"lines": tuple(sorted(role.lines, key=place))}) for role in block.roles)
    return block.model_copy(update={"roles": tuple(roles)})


def _heading(entry: Entry, inputs: Inputs) -> str:
    if entry.type == "career_break" and not entry.heading:
        jobs = [job.heading for job in newest_first(inputs.entries) if job.is_job]
        return min(jobs, key=bool, default="") or entry.section.heading
    return entry.heading or entry.section.heading


def _schooling(inputs: Inputs, by_role: Mapping[str, list[Line]], as_of: date) -> list[tuple[str, EntryBlock]]:
    """The profile's degrees keep their order, and the pool's stand among them by date."""
    schools = newest_first([entry for entry in inputs.entries if entry.type == "education"])
    heading = min((school.heading for school in schools), key=bool, default="") or SECTIONS["education"].heading
    found = []
    for place, degree in enumerate(inputs.profile.education):
        period = period_in(degree.dates)
        while schools and _last_year(roles_newest_first(schools[0])[0].period) >= _last_year(period):
            school = schools.pop(0)
            found.append((_heading(school, inputs), _entry_block(school, by_role, as_of)))
        dates = _expected(degree.dates.replace(" - ", " – "), period, as_of)
        found.append((heading, short_degree(place, degree.school, degree.degree, dates)))
    found += ((_heading(school, inputs), _entry_block(school, by_role, as_of)) for school in schools)
    return [(heading, block) for heading, block in found if block.lines or not block.is_list]


def _last_year(period: Period) -> int:
    last = period.end or period.start
    return _LAST_REAL_YEAR if period.ongoing else last.year if last else 0


def _entry_block(entry: Entry, by_role: Mapping[str, list[Line]], as_of: date) -> EntryBlock:
    roles = []
    for role in roles_newest_first(entry):
        lines = by_role.get(role.id, [])
        if not entry.is_job:
            # A project is a short story, and a list of awards or papers has an order of its own.
            place = {fact.id: number for number, fact in enumerate(role.facts)}
            lines = sorted(lines, key=lambda line: place[line.id])
        dates = format_period(role.period)
        if entry.type == "education":
            dates = _expected(dates, role.period, as_of)
        roles.append(RoleBlock(id=role.id, title=role.title, dates=dates, location=role.location, lines=tuple(lines)))
    link = web_link(entry.url) if entry.url and not entry.is_job else None
    name = entry.label or (entry.section.noun if entry.type == "career_break" else "")
    return EntryBlock(id=entry.id, type=entry.type, name=name, link=link, roles=tuple(roles))


def _expected(dates: str, period: Period, as_of: date) -> str:
    if not is_ahead(period.end, as_of) or "expected" in dates.casefold():
        return dates
    if period.start != period.end and " – " not in dates:
        dates = format_period(period)
    start, dash, end = dates.rpartition(" – ")
    return f"{start}{dash}Expected {end}"


def _certificate(held: Certification) -> Credential:
    dates = ""
    if (day := held.expires) and day.year <= _LAST_REAL_YEAR:
        # A year alone is stored as its last day.
        month = None if (day.month, day.day) == (12, 31) else day.month
        dates = f"expires {format_month(Month(year=day.year, month=month))}"
    return Credential(name=held.name, issuer=held.issuer, dates=dates)
