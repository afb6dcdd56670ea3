"""The evidence: entries, their roles, and each role's facts and notes."""

from calendar import monthrange
from datetime import date
from typing import Literal

from pydantic import Field

from pool.schema.base import FilledText, Id, Text, Value
from pool.schema.sections import SECTIONS, EntryType, Section

NoteKind = Literal[
    "ownership", "cannot_prove", "weak_proof", "strong_proof", "context", "metrics", "aside", "private", "other"
]


class Month(Value):
    year: int = Field(ge=1900, le=2100)
    month: int | None = Field(default=None, ge=1, le=12)

    @property
    def last_day(self) -> date:
        month = self.month or 12
        return date(self.year, month, monthrange(self.year, month)[1])


class Period(Value):
    start: Month | None = None
    end: Month | None = None
    ongoing: bool = False


class Fact(Value):
    """One thing the candidate did, in their words."""

    id: Id
    text: FilledText
    hidden: bool = False
    # Approved by a person, and printed in place of `text`.
    wording: Text = ""
    # The fact that this one makes no sense without ("It records 18 million entries").
    follows: Id | None = None


class Note(Value):
    """Text that limits or explains, and never prints.

    An `aside` stood among the facts and may be one. A `private` note was marked so by its writer.
    """

    id: Id
    kind: NoteKind = "other"
    text: FilledText


class Answer(Value):
    """A person's word on something that a posting asked for. A yes may name the facts that show it, best first."""

    id: Id
    ask: FilledText
    has: bool = True
    facts: tuple[Id, ...] = ()


class Role(Value):
    """One title at an employer, or one degree at a school. An entry with no such thing has one role with no title."""

    id: Id
    title: Text = ""
    period: Period = Period()
    location: Text = ""
    employment_type: Text = ""
    skills: tuple[FilledText, ...] = ()
    facts: tuple[Fact, ...] = ()
    notes: tuple[Note, ...] = ()


class Entry(Value):
    """A job, a school or a charity has a `company`, and anything else a `name`.

    An entry with neither is a plain list, such as of awards, whose facts print straight under the section's heading.
    """

    id: Id
    type: EntryType
    company: Text = ""
    name: Text = ""
    url: Text = ""
    # The heading that it prints under, where that isn't its type's.
    heading: Text = ""
    roles: tuple[Role, ...] = Field(min_length=1)

    @property
    def is_job(self) -> bool:
        return self.type == "work_experience"

    @property
    def section(self) -> Section:
        return SECTIONS[self.type]

    @property
    def label(self) -> str:
        return self.company if self.section.has_company else self.name


class Doubt(Value):
    """A value that may have been misread from a resume. It holds every resume while the value stands."""

    id: Id
    # The id of an entry or a role, or empty for the profile.
    about: Text = ""
    # Such as "company", "title", "period" or "skills". Empty for the document as a whole, such as an unread page.
    field: Text = ""
    # The field's text when it was read, or the one member of a list that is in doubt.
    value: Text = ""
    # What to check, as a sentence for the person.
    question: FilledText
