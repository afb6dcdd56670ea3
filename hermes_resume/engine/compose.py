"""The resume that a set of lines makes. Names, titles, dates and degrees are copied from the inputs."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from hermes_resume.engine.chronology import jobs_newest_first, roles_newest_first
from hermes_resume.engine.header import header, web_link
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.skills_section import skills_section
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.resume import Credential, EntryBlock, Line, Resume, RoleBlock
from hermes_resume.engine.values.wording import Rewording
from pool.periods import format_month, format_period
from pool.schema.evidence import Entry, Month
from pool.schema.inputs import Inputs
from pool.schema.policy import SectionName
from pool.schema.profile import Certification, Education

_USUAL_ORDER: tuple[SectionName, ...] = ("summary", "experience", "projects", "skills", "education", "certifications")
_LICENSED_ORDER: tuple[SectionName, ...] = ("summary", "certifications")
# People write a later date, such as 9999-12-31, for "never".
_LAST_REAL_YEAR = 2100
_LICENCE = re.compile(
    r"\b(?:licen[cs](?:ed?|ure)|registered|registration|chartered|board of|state bar|bar admission)\b", re.I
)


def compose(
    inputs: Inputs,
    requirements: Sequence[Requirement],
    lines: Sequence[Line],
    as_of: date,
    summary: Rewording | None = None,
) -> Resume:
    """`lines` come most valuable first, and print in that order within each role of a job."""
    profile = inputs.profile
    given = {line.id for line in lines}
    by_role = defaultdict(list)
    for line in lines:
        if given.issuperset(line.needs):
            by_role[line.role].append(line)
    is_barred = Limits(inputs).bars_certificate
    certifications = [held for held in profile.certifications if held.is_valid_on(as_of) and not is_barred(held.name)]

    resume = Resume(
        page=inputs.policy.page,
        header=header(profile),
        sections=(),
        summary=summary.text if summary else profile.summary,
        summary_facts=summary.facts if summary else (),
        experience=tuple(_entry_block(job, by_role) for job in jobs_newest_first(inputs.entries)),
        projects=tuple(_entry_block(project, by_role) for project in _projects(inputs, by_role)),
        skills=skills_section(inputs, requirements),
        education=tuple(map(_degree, profile.education)),
        certifications=tuple(map(_certificate, certifications)),
    )
    is_licensed = any(_is_licence(held, profile.credentials) for held in certifications)
    first = inputs.policy.page.section_order or (_LICENSED_ORDER if is_licensed else ())
    sections = tuple(name for name in dict.fromkeys((*first, *_USUAL_ORDER)) if getattr(resume, name))
    return resume.model_copy(update={"sections": sections})


def _projects(inputs: Inputs, by_role: Mapping[str, list[Line]]) -> list[Entry]:
    """Those that have a line, the most valuable first."""
    projects = {entry.id: entry for entry in inputs.entries if not entry.is_job}
    with_lines = dict.fromkeys(line.entry for lines in by_role.values() for line in lines)
    return [projects[entry_id] for entry_id in with_lines if entry_id in projects]


def _entry_block(entry: Entry, by_role: Mapping[str, list[Line]]) -> EntryBlock:
    roles = []
    for role in roles_newest_first(entry):
        lines = by_role.get(role.id, [])
        if not entry.is_job:
            # A project is a short story: what it is, how it was made, what came of it.
            place = {fact.id: number for number, fact in enumerate(role.facts)}
            lines = sorted(lines, key=lambda line: place[line.id])
        dates = format_period(role.period)
        roles.append(RoleBlock(id=role.id, title=role.title, dates=dates, location=role.location, lines=tuple(lines)))
    link = web_link(entry.url) if entry.url and not entry.is_job else None
    return EntryBlock(id=entry.id, name=entry.label, link=link, roles=tuple(roles))


def _degree(education: Education) -> Credential:
    name, issuer = (education.degree, education.school) if education.degree else (education.school, "")
    return Credential(name=name, issuer=issuer, dates=education.dates.replace(" - ", " – "))


def _certificate(held: Certification) -> Credential:
    dates = ""
    if held.expires and held.expires.year <= _LAST_REAL_YEAR:
        dates = f"expires {format_month(Month(year=held.expires.year, month=held.expires.month))}"
    return Credential(name=held.name, issuer=held.issuer, dates=dates)


def _is_licence(held: Certification, credentials: tuple[str, ...]) -> bool:
    """Called a licence, granted by a board, or important enough to follow the candidate's name."""
    words = set(re.findall(r"\w+", held.name))
    return _LICENCE.search(f"{held.name} {held.issuer}") is not None or not words.isdisjoint(credentials)
