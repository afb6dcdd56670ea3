"""What a posting says, read with no knowledge of the candidate."""

from typing import Literal

from pydantic import Field

from pool.schema.base import Value
from pool.schema.profile import EmploymentType, Seniority

Priority = Literal["required", "preferred", "mentioned"]
RANKS: dict[Priority, int] = {"required": 0, "preferred": 1, "mentioned": 2}
# A licence is one that the law demands for the job; a certificate is any other credential.
Kind = Literal["tool", "practice", "certificate", "licence"]
CREDENTIALS: frozenset[Kind] = frozenset({"certificate", "licence"})


class SkillMention(Value):
    name: str
    # The term alone, as the posting spells it.
    quote: str
    priority: Priority
    kind: Kind = "tool"
    # Skills that share a number are alternatives ("Java or Go"): one of them is enough.
    group: int | None = None
    # The sentence that it stands in.
    context: str = ""


class Qualification(Value):
    """One thing that the posting asks of the candidate."""

    # Word for word.
    quote: str
    priority: Literal["required", "preferred"]
    # Every term that the quote names, without a context. A group's number holds within this quote only.
    skills: tuple[SkillMention, ...] = ()


class Pay(Value):
    """Yearly amounts."""

    low: int | None = None
    high: int | None = None
    currency: str | None = None


class Reading(Value):
    posting_key: str = ""
    title: str = ""
    company: str = ""
    # Where the job is, as its source or its heading writes it.
    location: str = ""
    # False when the posting is in a language that the rules can't read.
    readable: bool = True
    level: Seniority | None = None
    min_years: int | None = None
    sponsorship: Literal["refused", "offered", "unstated"] = "unstated"
    citizenship_required: bool = False
    clearance: Literal["active", "obtainable", "none"] = "none"
    workplace: Literal["remote", "hybrid", "onsite", "unstated"] = "unstated"
    employment_type: EmploymentType | None = None
    countries: tuple[str, ...] = ()
    # Areas wider than a country, such as Europe or Worldwide.
    regions: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    pay: Pay | None = None
    skills: tuple[SkillMention, ...] = ()
    # In the posting's order.
    asks: tuple[Qualification, ...] = ()
    # The first sentences on what the job involves.
    duties: tuple[str, ...] = ()
    # For each field above that was stated, the words that it came from.
    quotes: dict[str, str] = Field(default_factory=dict)
    # For each field that isn't plainly stated, the sentence that is unclear or disagrees. Such a field skips no job.
    doubts: dict[str, str] = Field(default_factory=dict)
