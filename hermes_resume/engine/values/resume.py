"""A resume as content: all that prints, in order, with no layout."""

from pool.schema.base import Value
from pool.schema.policy import PagePolicy, SectionName


class Citation(Value):
    id: str
    text: str


class Line(Value):
    """A bullet. It stands on its own, so any line can be dropped without harming another."""

    text: str
    # The first is the line's main fact, whose id also identifies the line.
    facts: tuple[Citation, ...]
    entry: str
    role: str
    # The labels of the requirements that it shows.
    answers: tuple[str, ...] = ()
    # Start and end offsets in `text`.
    bold: tuple[tuple[int, int], ...] = ()
    # Why it was chosen, as a sentence for the reviewer.
    why: str = ""
    # The ids of lines that it prints only beside: a project's lines need the one that says what the project is.
    needs: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.facts[0].id


class Link(Value):
    text: str
    # Empty for plain text; otherwise http, https, mailto or tel.
    url: str = ""


class Header(Value):
    name: str
    credentials: tuple[str, ...] = ()
    headline: str = ""
    contacts: tuple[Link, ...] = ()


class RoleBlock(Value):
    id: str
    title: str = ""
    dates: str = ""
    location: str = ""
    lines: tuple[Line, ...] = ()


class EntryBlock(Value):
    id: str
    name: str
    link: Link | None = None
    roles: tuple[RoleBlock, ...]


class SkillGroup(Value):
    name: str
    skills: tuple[str, ...]


class Credential(Value):
    """A degree or a certificate."""

    name: str
    issuer: str = ""
    dates: str = ""


class Resume(Value):
    page: PagePolicy
    header: Header
    # The sections that have content, in the order that they print.
    sections: tuple[SectionName, ...]
    summary: str = ""
    # What a model's summary rests on. The candidate's own cites nothing.
    summary_facts: tuple[Citation, ...] = ()
    experience: tuple[EntryBlock, ...] = ()
    projects: tuple[EntryBlock, ...] = ()
    skills: tuple[SkillGroup, ...] = ()
    education: tuple[Credential, ...] = ()
    certifications: tuple[Credential, ...] = ()
    # Set by fitting: 0 is the theme at its tightest, and each step up is roomier.
    spacing: int = 0

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every bullet, in page order."""
        blocks = {"experience": self.experience, "projects": self.projects}
        entries = (entry for section in self.sections for entry in blocks.get(section, ()))
        return tuple(line for entry in entries for role in entry.roles for line in role.lines)
