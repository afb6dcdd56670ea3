"""What a posting says, read with no knowledge of the candidate."""

from typing import Any

from hermes_resume.engine.read.asks import read_asks, read_duties
from hermes_resume.engine.read.authorization import read_citizenship, read_clearance, read_sponsorship
from hermes_resume.engine.read.employment import read_employment_type
from hermes_resume.engine.read.header import read_company, read_title
from hermes_resume.engine.read.language import is_readable
from hermes_resume.engine.read.level import title_level
from hermes_resume.engine.read.location import read_location
from hermes_resume.engine.read.pay import read_pay
from hermes_resume.engine.read.skills import read_skills, search_passages
from hermes_resume.engine.read.text import Finding, posting_text
from hermes_resume.engine.read.workplace import read_workplace
from hermes_resume.engine.read.years import read_years
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading


def read_posting(posting: Posting) -> Reading:
    text = posting_text(posting.job_description)
    title = posting.title or read_title(text)
    company = posting.company_name or read_company(text)
    level = title_level(title)
    workplace = read_workplace(title, posting.location, text)
    findings: dict[str, Finding[Any] | None] = {
        "level": level and Finding(level, title),
        "min_years": read_years(text),
        "sponsorship": read_sponsorship(text),
        "citizenship_required": read_citizenship(text),
        "clearance": read_clearance(title, text),
        "workplace": workplace,
        "employment_type": read_employment_type(title, text),
    }
    is_remote = workplace is not None and workplace.value == "remote"
    location = read_location(title, posting.location, text, is_remote=is_remote)
    if location:
        where, quote = location
        towns = tuple(place.label for place in where.places if place.is_local)
        values = {"countries": where.countries, "regions": where.regions, "places": towns}
        findings |= {name: Finding(value, quote) for name, value in values.items() if value}
    findings["pay"] = read_pay(text, location.value.countries if location else ())
    stated = {name: finding for name, finding in findings.items() if finding}
    searched = search_passages(text.passages, company)
    return Reading(
        posting_key=posting.key,
        title=title,
        company=company,
        location=posting.location,
        readable=is_readable(text),
        skills=read_skills(searched),
        asks=read_asks(searched),
        duties=read_duties(searched),
        quotes={name: finding.quote for name, finding in stated.items()},
        **{name: finding.value for name, finding in stated.items()},
    )
