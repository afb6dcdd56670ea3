"""The pool: entries, their roles, and each role's facts and notes."""

from typing import Literal

from pydantic import Field

from pool.schema.base import FilledText, Id, Text, Value

EntryType = Literal["work_experience", "personal_project", "oss_contribution"]
NoteKind = Literal[
    "ownership", "cannot_prove", "weak_proof", "strong_proof", "context", "metrics", "aside", "private", "other"
]


class Month(Value):
    year: int = Field(ge=1900, le=2100)
    month: int | None = Field(default=None, ge=1, le=12)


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
    """One title at an employer. A project or a contribution has a single role, with no title."""

    id: Id
    title: Text = ""
    period: Period = Period()
    location: Text = ""
    employment_type: Text = ""
    skills: tuple[FilledText, ...] = ()
    facts: tuple[Fact, ...] = ()
    notes: tuple[Note, ...] = ()


class Entry(Value):
    """A job has a `company`; a project or a contribution has a `name`."""

    id: Id
    type: EntryType
    company: Text = ""
    name: Text = ""
    url: Text = ""
    roles: tuple[Role, ...] = Field(min_length=1)

    @property
    def is_job(self) -> bool:
        return self.type == "work_experience"

    @property
    def label(self) -> str:
        return self.company if self.is_job else self.name
