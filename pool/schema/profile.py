"""The candidate's truth: who they are, what they look for, and what they may claim."""

import re
from datetime import date
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from pool.schema.base import FilledText, Text, Value


def bare_link(link: str) -> str:
    return re.sub(r"^(https?://)?(www\.)?", "", link.lower()).rstrip("/")


Seniority = Literal["intern", "entry", "mid", "senior", "staff", "manager", "director", "executive"]
Workplace = Literal["remote", "hybrid", "onsite"]
EmploymentType = Literal["full_time", "part_time", "contract", "internship", "temporary", "volunteer"]
CountryCode = Annotated[str, StringConstraints(pattern=r"^[A-Z]{2}$")]


class Search(Value):
    """An empty list sets no limit. `places` limits on-site and hybrid jobs only."""

    countries: tuple[CountryCode, ...] = ()
    places: tuple[FilledText, ...] = ()
    workplaces: tuple[Workplace, ...] = ()
    employment_types: tuple[EmploymentType, ...] = ()


class Authorization(Value):
    citizen_of: tuple[CountryCode, ...] = ()
    may_work_in: tuple[CountryCode, ...] = ()
    needs_sponsorship_in: tuple[CountryCode, ...] = ()
    clearance: Literal["none", "obtainable", "active"] = "none"


class Skills(Value):
    provable: dict[FilledText, tuple[FilledText, ...]] = Field(default_factory=dict)
    with_framing: dict[FilledText, Text] = Field(default_factory=dict)
    never_claim: tuple[FilledText, ...] = ()


class Education(Value):
    school: FilledText
    degree: Text = ""
    dates: Text = ""


class Certification(Value):
    name: FilledText
    issuer: Text = ""
    expires: date | None = None

    def is_valid_on(self, day: date) -> bool:
        return self.expires is None or day <= self.expires


class Profile(Value):
    name: FilledText
    credentials: tuple[FilledText, ...] = ()
    headline: Text = ""
    summary: Text = ""
    email: Text = ""
    phone: Text = ""
    location: Text = ""
    links: tuple[FilledText, ...] = ()
    years_of_experience: float | None = Field(default=None, ge=0, le=80)
    seniority: tuple[Seniority, ...] = ()
    target_roles: tuple[FilledText, ...] = ()
    excluded_roles: tuple[FilledText, ...] = ()
    excluded_companies: tuple[FilledText, ...] = ()
    excluded_industries: tuple[FilledText, ...] = ()
    minimum_salary: int | None = Field(default=None, ge=0)
    salary_currency: Annotated[str, StringConstraints(pattern=r"^[A-Z]{3}$")] | None = None
    search: Search = Search()
    authorization: Authorization = Authorization()
    skills: Skills = Skills()
    strongest_signals: tuple[FilledText, ...] = ()
    career_direction: tuple[FilledText, ...] = ()
    preferred_signals: tuple[FilledText, ...] = ()
    education: tuple[Education, ...] = ()
    certifications: tuple[Certification, ...] = ()
    languages: tuple[FilledText, ...] = ()
