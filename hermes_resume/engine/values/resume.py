"""A resume as content: all that prints, in order, with no layout."""

from typing import Any, Literal

from pydantic import model_validator

from pool.schema.base import Value
from pool.schema.policy import Theme
from pool.schema.sections import EntryType, SectionName

Paper = Literal["letter", "a4"]


class Page(Value):
    """The page's policy, with all that it left automatic decided."""

    theme: Theme = "classic"
    paper: Paper = "letter"
    pages: int = 1
    # Whether a last page of a few lines is given up, with those lines.
    drops_stray_page: bool = False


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


class Mention(Value):
    """An entry that is worth its heading even with no line under it, such as an award or a seat on a board."""

    entry: str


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
    """A school's `name` is the school, and its roles' titles are the degrees."""

    id: str
    type: EntryType = "work_experience"
    name: str
    link: Link | None = None
    roles: tuple[RoleBlock, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple(line for role in self.roles for line in role.lines)

    @property
    def is_list(self) -> bool:
        """Its lines stand straight under the section's heading."""
        return not (self.name or any(role.title for role in self.roles))


def short_degree(place: int, school: str, degree: str, dates: str) -> EntryBlock:
    """A degree from the profile, which has no id of its own. No id in the pool has a colon."""
    role = RoleBlock(id=f"degree:{place}", title=degree, dates=dates)
    return EntryBlock(id=f"school:{place}", type="education", name=school, roles=(role,))


class SectionBlock(Value):
    """The sections named summary, skills and certifications open with the resume's field of that name."""

    name: SectionName
    heading: str
    entries: tuple[EntryBlock, ...] = ()


class SkillGroup(Value):
    name: str
    skills: tuple[str, ...]


class Credential(Value):
    """A certificate or a licence."""

    name: str
    issuer: str = ""
    dates: str = ""


class Resume(Value):
    page: Page
    header: Header
    # Those that have content, in the order that they print.
    sections: tuple[SectionBlock, ...]
    summary: str = ""
    # What a model's summary rests on. The candidate's own cites nothing.
    summary_facts: tuple[Citation, ...] = ()
    skills: tuple[SkillGroup, ...] = ()
    certifications: tuple[Credential, ...] = ()
    # Set by fitting: 0 is the theme at its tightest, and each step up is roomier.
    spacing: int = 0

    @property
    def entries(self) -> tuple[EntryBlock, ...]:
        return tuple(entry for section in self.sections for entry in section.entries)

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every bullet, in page order."""
        return tuple(line for entry in self.entries for line in entry.lines)

    def entries_of(self, *types: EntryType) -> tuple[EntryBlock, ...]:
        return tuple(entry for entry in self.entries if entry.type in types)

    @model_validator(mode="before")
    @classmethod
    def _from_named_sections(cls, stored: Any) -> Any:
        """Up to 0.2.0, a report named its sections, and kept jobs, projects and degrees in a field each."""
        if not isinstance(stored, dict) or "experience" not in stored:
            return stored
        fields = dict(stored)
        degrees = (
            (held["issuer"], held["name"], held["dates"]) if held["issuer"] else (held["name"], "", held["dates"])
            for held in fields.pop("education")
        )
        entries = {
            "experience": fields.pop("experience"),
            "projects": [{**entry, "type": "personal_project"} for entry in fields.pop("projects")],
            "education": [short_degree(place, *degree) for place, degree in enumerate(degrees)],
        }
        sections = [{"name": n, "heading": n.capitalize(), "entries": entries.get(n, ())} for n in fields["sections"]]
        page = {key: value for key, value in fields["page"].items() if key != "section_order"}
        return fields | {"sections": sections, "page": page}
