"""The rules' names, which reports store and feedback acts on, and what every rule is given."""

from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple

from hermes_resume.engine.phrasing import in_series
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Reason, Requirement
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.language.likeness import Likeness
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile

Rule = Literal[
    "sponsorship",
    "citizenship",
    "clearance",
    "country",
    "place",
    "workplace",
    "employment_type",
    "excluded_company",
    "excluded_industry",
    "pay",
    "licence",
    "excluded_role",
    "role",
    "level",
    "years",
    "language",
    "core_skill",
    "must_haves",
    "score",
    # These go with a pass.
    "unreadable",
    "below_level",
]

_MOST_NAMES = 4


class Case(NamedTuple):
    posting: Posting
    reading: Reading
    requirements: tuple[Requirement, ...]
    inputs: Inputs
    as_of: date
    likeness: Likeness
    # Empty until the hard rules have been tried.
    asks: tuple[Ask, ...] = ()

    @property
    def profile(self) -> Profile:
        return self.inputs.profile

    @property
    def has_evidence(self) -> bool:
        """Without any, a gap says nothing about the candidate."""
        return bool(self.profile.skills.provable or self.profile.certifications or self.inputs.entries)

    def quote(self, field: str) -> str:
        return self.reading.quotes.get(field, "")


def reason(rule: Rule, quote: str, detail: str, subject: str = "") -> Reason:
    return Reason(rule=rule, quote=quote, detail=detail, subject=subject)


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    shown = list(names)
    if len(shown) > _MOST_NAMES + 1:
        shown[_MOST_NAMES:] = [f"{len(shown) - _MOST_NAMES} others"]
    return in_series(shown, conjunction)
