"""A resume as the flat run of paragraphs that the markup, the prediction and the gate all work from."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from hermes_resume.engine.render.spans import Look, Pick, Span, phrase, prose, runs_right_to_left
from hermes_resume.engine.render.themes import DESIGNS, Kind
from hermes_resume.engine.values.resume import (
    Credential,
    EntryBlock,
    Header,
    Line,
    Link,
    Resume,
    SectionBlock,
    SkillGroup,
)
from pool.schema.sections import SECTIONS

DIVIDER = Span("  |  ", "quiet")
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
            found += [Paragraph("section", (Span(section.heading, "strong"),), keep_with_next=True), *body]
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
        yield Paragraph("contacts", _joined(map(_link, header.contacts), Span(DIVIDER.text)), pick)


def _section(resume: Resume, section: SectionBlock) -> Iterator[Paragraph]:
    if section.name == "summary" and resume.summary:
        yield Paragraph("text", _prose(resume.summary), Pick("summary"))
    elif section.name == "skills":
        yield from (_skill_group(group) for group in resume.skills if group.skills)
    elif section.name == "certifications":
        # Those that are only a name share a line, as skills do.
        yield from (_credential(held) for held in resume.certifications if held.issuer or held.dates)
        if names := [phrase(held.name) for held in resume.certifications if not (held.issuer or held.dates)]:
            yield Paragraph("text", _joined(names))
    # Entries of one line each are set as close as text is.
    are_short = all(SECTIONS[e.type].is_record and len(e.roles) == 1 and not e.lines for e in section.entries)
    for entry in section.entries:
        one_line = DESIGNS[resume.page.theme].one_line_jobs or SECTIONS[entry.type].is_record
        yield from _entry(entry, "text" if are_short else "entry", one_line=one_line)


def _entry(entry: EntryBlock, kind: Kind, *, one_line: bool) -> Iterator[Paragraph]:
    link = _link(entry.link, "quiet") if entry.link else Span("")
    if (
        not entry.name
        or entry.type == "earlier_career"
        or (len(entry.roles) == 1 and (one_line or not entry.roles[0].title))
    ):
        for role in entry.roles:
            if role.title and (entry.type == "education" or not entry.name):
                names = phrase(role.title, "strong"), phrase(entry.name, "quiet")
            else:
                names = phrase(entry.name, "strong"), phrase(role.title, "title")
            if heading := _joined((*names, phrase(role.dates, "quiet"), phrase(role.location, "quiet"), link)):
                yield Paragraph(kind, heading, keep_with_next=bool(role.lines))
            yield from map(bullet, role.lines)
        return

    name = phrase(entry.name, "strong")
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
    label = (Span(f"{group.name}: ", "strong"),) if group.name.casefold() not in {"", "skills"} else ()
    skills = (phrase(skill, pick=Pick("skill", skill)) for skill in group.skills)
    return Paragraph("text", label + _joined(skills, _COMMA))


@lru_cache(maxsize=200)
def _credential(credential: Credential) -> Paragraph:
    parts = phrase(credential.name, "strong"), phrase(credential.issuer, "quiet"), phrase(credential.dates, "quiet")
    return Paragraph("text", _joined(parts))


def _link(link: Link, look: Look = "plain") -> Span:
    return phrase(link.text, look, url=link.url if link.url.lower().startswith(_LINK_SCHEMES) else "")


def _joined(spans: Iterable[Span], separator: Span = DIVIDER) -> tuple[Span, ...]:
    return tuple(part for span in spans if span.text for part in (separator, span))[1:]
