"""What a posting says, read with no knowledge of the candidate."""

from typing import Any

from hermes_resume.engine.posting.asks import read_asks, read_duties
from hermes_resume.engine.posting.authorization import read_citizenship, read_clearance, read_sponsorship
from hermes_resume.engine.posting.employment import read_employment_type
from hermes_resume.engine.posting.header import read_header
from hermes_resume.engine.posting.level import title_level
from hermes_resume.engine.posting.location import read_location
from hermes_resume.engine.posting.pay import read_pay
from hermes_resume.engine.posting.skills import read_skills, search_passages
from hermes_resume.engine.posting.text import Finding, PostingText, is_readable, posting_text
from hermes_resume.engine.posting.workplace import read_workplace, remote_opening
from hermes_resume.engine.posting.years import read_years
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from pool.schema.profile import EmploymentType

_NO_TEXT = PostingText("")


def read_posting(posting: Posting) -> Reading:
    text = posting_text(posting.job_description)
    header = read_header(posting.job_description)
    title, company = posting.given_or("title", header.title), posting.given_or("company_name", header.company)
    place = posting.given_or("location", header.location)
    level = title_level(title)
    workplace = read_workplace(title, next(filter(_names_workplace, (place, *header.terms)), place), text)
    findings: dict[str, Finding[Any] | None] = {
        "level": level and Finding(level, title),
        "min_years": read_years(text),
        "sponsorship": read_sponsorship(text),
        "citizenship_required": read_citizenship(text),
        "clearance": read_clearance(title, text),
        "workplace": workplace,
        "employment_type": read_employment_type(title, text) or _employment_in(header.terms),
    }
    is_remote = workplace is not None and workplace.value == "remote"
    location = read_location(title, place, text, is_remote=is_remote)
    if location:
        where, quote = location.value, location.quote
        if quote == header.location and not posting.location:
            # Places on several lines were joined, and a quote is the posting's own words.
            quote = quote.partition("; ")[0]
        towns = tuple(place.label for place in where.places if place.is_local)
        values = {"countries": where.countries, "regions": where.regions, "places": towns}
        findings |= {name: Finding(value, quote) for name, value in values.items() if value}
    findings["pay"] = read_pay(text, location.value.countries if location else ())
    stated = {name: finding for name, finding in findings.items() if finding}
    doubts = {name: finding.doubt for name, finding in stated.items() if finding.doubt}
    if "places" in stated and not is_remote and (opening := remote_opening(text)):
        doubts["places"] = opening
    searched = search_passages(text.passages, company)
    return Reading(
        posting_key=posting.key,
        title=title,
        company=company,
        location=place,
        readable=is_readable(text),
        skills=read_skills(searched),
        asks=read_asks(searched),
        duties=read_duties(searched),
        quotes={name: finding.quote for name, finding in stated.items()},
        doubts=doubts,
        **{name: finding.value for name, finding in stated.items()},
    )


def _names_workplace(words: str) -> bool:
    return read_workplace("", words, _NO_TEXT) is not None


def _employment_in(terms: tuple[str, ...]) -> Finding[EmploymentType] | None:
    """The terms are weighed together, since several may be a choice, and the one that says so is quoted."""
    together = read_employment_type(", ".join(terms), _NO_TEXT)
    alone = (read_employment_type(term, _NO_TEXT) for term in terms)
    return together and next((found for found in alone if found and found.value == together.value), None)
