"""A resume as the flat run of paragraphs that the markup, the prediction and the gate all work from."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.render.spans import Look, Pick, Span, phrase, prose, runs_right_to_left
from hermes_resume.engine.render.themes import DESIGNS, Kind
from hermes_resume.engine.values.resume import Credential, EntryBlock, Header, Line, Link, Resume, SkillGroup
from pool.schema.policy import SectionName

_DIVIDER = Span("  |  ", "quiet")
_COMMA = Span(", ")
_LINK_SCHEMES = ("https://", "http://", "mailto:", "tel:")


class Paragraph(NamedTuple):
    kind: Kind
    spans: tuple[Span, ...]
    pick: Pick | None = None
    # A heading moves to the next page with what it heads.
    keep_with_next: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def right_to_left(self) -> bool:
        return self.kind in {"bullet", "text", "prose"} and runs_right_to_left(self.text)


def paragraphs(resume: Resume) -> list[Paragraph]:
    found = list(_header(resume.header))
    for section in resume.sections:
        if body := list(_section(resume, section)):
            found += [Paragraph("section", (Span(section.capitalize(), "strong"),), keep_with_next=True), *body]
    return found


def bullet(line: Line) -> Paragraph:
    return Paragraph("bullet", _prose(line.text, line.bold), Pick("line", line.id))


# Fitting sets the same sentences many times over.
_prose = lru_cache(maxsize=2000)(prose)


def _header(header: Header) -> Iterator[Paragraph]:
    pick = Pick("header")
    yield Paragraph("name", (Span(", ".join((header.name, *header.credentials)), "strong"),), pick)
    if header.headline:
        yield Paragraph("headline", _prose(header.headline), pick)
    if header.contacts:
        yield Paragraph("contacts", _joined(map(_link, header.contacts), Span(_DIVIDER.text)), pick)


def _section(resume: Resume, section: SectionName) -> Iterator[Paragraph]:
    match section:
        case "summary":
            if resume.summary:
                yield Paragraph("text", _prose(resume.summary), Pick("summary"))
        case "experience" | "projects":
            for entry in resume.experience if section == "experience" else resume.projects:
                yield from _entry(entry, DESIGNS[resume.page.theme].one_line_jobs)
        case "skills":
            yield from (_skill_group(group) for group in resume.skills if group.skills)
        case "education" | "certifications":
            yield from map(_credential, resume.education if section == "education" else resume.certifications)


def _entry(entry: EntryBlock, one_line_jobs: bool) -> Iterator[Paragraph]:
    name = phrase(entry.name, "strong")
    link = _link(entry.link, "quiet") if entry.link else Span("")
    if len(entry.roles) == 1 and (one_line_jobs or not entry.roles[0].title):
        role = entry.roles[0]
        details = phrase(role.title, "title"), phrase(role.dates, "quiet"), phrase(role.location, "quiet")
        yield Paragraph("entry", _joined((name, *details, link)), keep_with_next=bool(role.lines))
        yield from map(bullet, role.lines)
        return

    places = {role.location for role in entry.roles}
    shared_place = places.pop() if len(places) == 1 else ""
    yield Paragraph("entry", _joined((name, phrase(shared_place, "quiet"), link)), keep_with_next=True)
    for role in entry.roles:
        place = "" if shared_place else role.location
        if heading := _joined((phrase(role.title, "title"), phrase(role.dates, "quiet"), phrase(place, "quiet"))):
            yield Paragraph("role", heading, keep_with_next=bool(role.lines))
        yield from map(bullet, role.lines)


@lru_cache(maxsize=200)
def _skill_group(group: SkillGroup) -> Paragraph:
    label = (Span(f"{group.name}: ", "strong"),) if group.name else ()
    skills = (phrase(skill, pick=Pick("skill", skill)) for skill in group.skills)
    return Paragraph("text", label + _joined(skills, _COMMA))


@lru_cache(maxsize=200)
def _credential(credential: Credential) -> Paragraph:
    parts = phrase(credential.name, "strong"), phrase(credential.issuer, "quiet"), phrase(credential.dates, "quiet")
    return Paragraph("text", _joined(parts))


def _link(link: Link, look: Look = "plain") -> Span:
    return phrase(link.text, look, url=link.url if link.url.lower().startswith(_LINK_SCHEMES) else "")


def _joined(spans: Iterable[Span], separator: Span = _DIVIDER) -> tuple[Span, ...]:
    return tuple(part for span in spans if span.text for part in (separator, span))[1:]
