"""The paper, length and order of sections that suit a person, wherever the policy leaves them automatic."""

import re
from collections.abc import Sequence
from datetime import date
from typing import get_args

from hermes_resume.engine.values.chronology import is_new_graduate, years_of_experience, years_spanned
from hermes_resume.engine.values.resume import Page, Paper
from hermes_resume.engine.vocabulary.places import parse_location
from hermes_resume.language.words import WORD
from pool.schema.inputs import Inputs
from pool.schema.profile import Certification, Profile
from pool.schema.sections import SectionName

_YEARS_FOR_TWO_PAGES = 10
_NORTH_AMERICA = {"US", "CA", "MX", "PR"}
_LICENCE = re.compile(
    r"\b(?:licen[cs](?:ed?|ure)|registered|registration|chartered|board of|state bar|bar admission)\b", re.I
)


def page_for(inputs: Inputs, as_of: date) -> Page:
    policy = inputs.policy.page
    paper = _paper(inputs.profile) if policy.paper == "automatic" else policy.paper
    if policy.pages != "automatic":
        return Page(theme=policy.theme, paper=paper, pages=policy.pages)
    years = years_of_experience(inputs, as_of)
    if years is None:
        years = years_spanned((role for entry in inputs.entries if entry.is_job for role in entry.roles), as_of)
    is_long = years >= _YEARS_FOR_TWO_PAGES
    return Page(theme=policy.theme, paper=paper, pages=2 if is_long else 1, drops_stray_page=is_long)


def section_order(inputs: Inputs, certificates: Sequence[Certification], as_of: date) -> list[SectionName]:
    first = list(inputs.policy.page.section_order)
    if not first:
        first.append("summary")
        if is_new_graduate(inputs, as_of):
            first.append("education")
        if any(_is_licence(held, inputs.profile.credentials) for held in certificates):
            first.append("certifications")
    if "experience" in first and "earlier_career" not in first:
        first.insert(first.index("experience") + 1, "earlier_career")
    return list(dict.fromkeys((*first, *get_args(SectionName))))


def _paper(profile: Profile) -> Paper:
    """By where the person lives, or else where they search, or else their phone's country code."""
    if countries := parse_location(profile.location).countries or profile.search.countries:
        return "a4" if _NORTH_AMERICA.isdisjoint(countries) else "letter"
    digits = re.sub(r"[^+\d]", "", profile.phone)
    return "a4" if digits.startswith("+") and not digits.startswith(("+1", "+52")) else "letter"


def _is_licence(held: Certification, credentials: tuple[str, ...]) -> bool:
    """Called a licence, granted by a board, or important enough to follow the candidate's name."""
    words = set(WORD.findall(held.name))
    if re.search(r"\bdriv(?:er|ing)", held.name, re.IGNORECASE) and "commercial" not in held.name.casefold():
        return False
    return _LICENCE.search(f"{held.name} {held.issuer}") is not None or not words.isdisjoint(credentials)
