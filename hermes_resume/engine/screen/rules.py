"""The rules' names, which reports store and feedback acts on, and what every rule is given."""

from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple

from hermes_resume.engine.posting.statements import statement_naming
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Reason, Requirement
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.language.likeness import Likeness
from hermes_resume.language.words import in_series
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
    "unclear",
    "unchecked",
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

    def spelling(self, wanted: Requirement) -> str:
        """As its sentence writes it."""
        mentions = (skill for skill in self.reading.skills if skill.context == wanted.context)
        return next((skill.quote for skill in mentions if skill.name in wanted.names), wanted.names[0])

    def quote(self, field: str) -> str:
        return self.reading.quotes.get(field, "")


def reason(rule: Rule, quote: str, detail: str, subject: str = "") -> Reason:
    return Reason(rule=rule, quote=quote, detail=detail, subject=subject)


def to_check(found: Reason, sentence: str = "") -> Reason:
    """What would have been a reason to skip, had the posting been plain about it."""
    if sentence in ("", found.quote):
        detail = f"Check this before applying, as the posting isn't plain about it. It may mean: {found.detail}"
    else:
        detail = f"Check this before applying, as the posting also says “{sentence}” It may mean: {found.detail}"
    return reason("unclear", found.quote, detail, found.rule)


def if_demanded(found: Reason, name: str, case: Case) -> Reason | None:
    """For a rule that rests on a term in the quoted sentence."""
    stance = statement_naming(name, found.quote, posting_text(case.posting.job_description)).stance_as_demand
    return {"plain": found, "unclear": to_check(found)}.get(stance)


def listed(names: Iterable[str], conjunction: str = "and") -> str:
    shown = list(names)
    if len(shown) > _MOST_NAMES + 1:
        shown[_MOST_NAMES:] = [f"{len(shown) - _MOST_NAMES} others"]
    return in_series(shown, conjunction)
