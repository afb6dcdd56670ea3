"""One parser for every kind of document: from lines to a draft."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from hermes_resume.convert import qualifications
from hermes_resume.convert.certificates import is_readable, read_certifications
from hermes_resume.convert.contacts import read_contacts, take_name
from hermes_resume.convert.converted import Converted
from hermes_resume.convert.dates import day_comes_first, find_range
from hermes_resume.convert.entries import Entries
from hermes_resume.convert.items import LOOSE_NOTES_HINT, keys_of
from hermes_resume.convert.jobs import Job, read_blocks, read_jobs, read_projects
from hermes_resume.convert.lines import Line
from hermes_resume.convert.listing import read_items
from hermes_resume.convert.schooling import read_degrees
from hermes_resume.convert.sections import Section, split_sections
from hermes_resume.convert.words import LISTS, mentions, words_of
from hermes_resume.convert.words import SECTIONS as KINDS
from hermes_resume.engine.values.placeholders import NO_NAME
from pool.periods import format_period
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile, Skills
from pool.schema.sections import SECTIONS, EntryType

_ON_REQUEST = re.compile(r"(?:\w+ )?(?:references|referees)\b.{0,40}\brequest\.?", re.IGNORECASE)
_LINK_LABEL = re.compile(r"\b\w+: (?=\S+\.\w|[+(]?\d{1,3}[ )-])")
_EARLIER = re.compile(
    r"(?:earl(?:y|ier)|prior|previous) (?:career|roles|\w* ?experience|employment)\b:?", re.IGNORECASE
)


def draft(lines: list[Line]) -> Converted:
    body = [replace(line) for line in lines if not line.furniture]
    name, credentials = take_name(body)
    sections = split_sections(
        [line for line in body if (line.text or line.links) and not _ON_REQUEST.fullmatch(line.text)]
    )
    if not any(section.kind == "experience" for section in sections):
        sections = [part for section in sections for part in _find_unheaded_jobs(section)]
    sections = qualifications.sort_by_label(sections)
    profile = _profile(name or NO_NAME, credentials, sections)
    text = "\n".join(f"• {line.text}" if line.bullet else line.text for line in lines)
    pool = _entries(sections, day_comes_first(text))
    hints = [] if name else ["No name was found. Add it to the profile."]
    if not any(entry.is_job for entry in pool.entries):
        hints.append("No job was found. Put the jobs under a heading such as Experience, or add them to the draft.")
    if unplaced := _unplaced(lines, sections, Inputs(profile=profile, entries=tuple(pool.entries))):
        pool.add_notes(unplaced)
        hints.append(LOOSE_NOTES_HINT)
    bullets = keys_of(pool.bullets)
    return Converted(Inputs(profile=profile, entries=tuple(pool.entries)), text, (*hints, *pool.hints), bullets)


def _find_unheaded_jobs(section: Section) -> list[Section]:
    """Jobs start at the first heading that has dates, and a title or bullets."""
    if section.kind not in {"contact", "summary", "other", "skills"}:
        return [section]
    for block in read_blocks(section.lines):
        dated = next((line for line in block.head if find_range(line.text)), None)
        has_title = any(mentions(line.text, "titles") for line in block.head)
        if dated and (has_title or (section.kind == "contact" and any(line.bullet for line in block.body))):
            start = next(at for at, line in enumerate(section.lines) if line.text.startswith(dated.text))
            above = reversed(block.head[: block.head.index(dated)][-2:])
            for line in above:
                if read_contacts([line]).email or (
                    _opens_with_job(section.lines[start:]) and (dated.bold or not line.bold)
                ):
                    break
                start -= 1
            return [replace(section, lines=section.lines[:start]), Section("experience", "", section.lines[start:])]
    return [section]


def _opens_with_job(lines: list[Line]) -> bool:
    return any(job.heading.title and job.heading.company for job in read_jobs(lines[:8])[0][:1])


def _profile(name: str, credentials: list[str], sections: list[Section]) -> Profile:
    by_kind: dict[str, list[Line]] = {}
    for section in sections:
        by_kind.setdefault(section.kind, []).extend(section.lines)
    contacts = read_contacts([line for line in by_kind.get("contact", []) if len(line.text) <= MAX_TEXT_LENGTH])
    summary = " ".join([line.text for line in by_kind.get("summary", [])] or contacts.summary)
    languages = by_kind.get("languages", [])
    skills = by_kind.get("skills", []) + list(takewhile(lambda line: not mentions(line.text, "spoken"), languages))
    return Profile(
        name=name[:MAX_TEXT_LENGTH],
        credentials=tuple(letters[:MAX_TEXT_LENGTH] for letters in credentials),
        headline=contacts.headline,
        summary=summary if len(summary) <= MAX_TEXT_LENGTH else "",
        email=contacts.email,
        phone=contacts.phone,
        location=contacts.location,
        links=tuple(contacts.links),
        skills=Skills(provable=qualifications.read_skills(skills)),
        certifications=tuple(read_certifications(by_kind.get("certifications", []))),
        languages=tuple(qualifications.read_languages(languages)),
    )


def _entries(sections: list[Section], day_first: bool | None) -> Entries:
    """Jobs come first, wherever the resume has them."""
    pool = Entries(day_first)
    has_work = any(section.kind == "experience" and not _is_leadership(section) for section in sections)
    rest: list[Section] = []
    for section in sections:
        if has_work and _is_leadership(section):
            rest.append(replace(section, kind="other"))
            continue
        earlier = [line for line in section.lines if section.kind == "experience" and _is_earlier_line(line)]
        jobs = _paid_jobs(replace(section, lines=[line for line in section.lines if line not in earlier]))
        for job in jobs:
            if not pool.is_full:
                pool.add_job(job)
        if earlier:
            rest.append(Section("earlier_career", "", [Line(line.text.partition(":")[2].strip()) for line in earlier]))
        if not jobs:
            rest.append(replace(section, kind="earlier_career") if _EARLIER.match(section.heading) else section)
    for section in rest:
        if not pool.is_full:
            _add_section(section, pool)
    return pool


def _is_leadership(section: Section) -> bool:
    """Beside a section of jobs, "Leadership experience" holds a student's unpaid posts."""
    return section.kind == "experience" and not KINDS["other"].isdisjoint(words_of(section.heading))


def _is_earlier_line(line: Line) -> bool:
    return bool((found := _EARLIER.match(line.text)) and found[0].endswith(":") and found.end() < len(line.text))


def _paid_jobs(section: Section) -> list[Job]:
    # "Research" and "Teaching" say nothing of their kind, so what stands under them does.
    is_open = section.kind == "other" and LISTS["heading_fillers"].issuperset(words_of(section.heading))
    if section.kind not in {"experience", "projects"} and not is_open:
        return []
    jobs = read_jobs(section.lines)[0]
    if _EARLIER.match(section.heading) and not any(job.body for job in jobs):
        return []
    if section.kind == "experience":
        return [job for job in jobs if job.heading.title or job.heading.company]
    # Work done in a post, with a title, an employer, a place and dates, is a job under any heading.
    is_placed = is_open or all(job.heading.pieces.place for job in jobs)
    is_titled = all(job.heading.title_first is not None and job.heading.company for job in jobs)
    return jobs if is_placed and is_titled and all(job.heading.pieces.dates for job in jobs) else []


def _add_section(section: Section, pool: Entries) -> None:
    if section.kind == "projects":
        projects, before = read_projects(section.lines)
        for project in takewhile(lambda _: not pool.is_full, projects):
            pool.add_project(project)
        pool.add_list("other", [] if projects else read_items(before), _own_heading(section, "other"))
    elif section.kind == "education":
        degrees, before = read_degrees(section.lines)
        for degree in takewhile(lambda _: not pool.is_full, degrees):
            pool.add_role("education", degree)
        pool.add_list("other", [] if degrees else read_items(before), _own_heading(section, "other"))
    elif kind := next((kind for kind in SECTIONS if kind == section.kind), None):
        posts, heading = _posts(section.lines) if SECTIONS[kind].has_company else [], _own_heading(section, kind)
        for post in takewhile(lambda _: not pool.is_full, posts):
            pool.add_role(kind, post, heading)
        pool.add_list(kind, [] if posts else read_items(section.lines), heading)


def _posts(lines: list[Line]) -> list[Job]:
    """The lines as roles at organisations, but only if every one reads so. Otherwise a list is truer to them."""
    posts, before = read_jobs(lines)
    for post in posts:
        heading = post.heading
        is_named = heading.title and heading.company and heading.title[0].isupper()
        if not (is_named and (post.body or (heading.pieces.dates and mentions(heading.title, "titles")))):
            return []
        post.body = [*(Line(text, bullet=True) for text in heading.spare + post.asides), *post.body]
        heading.spare, post.asides = [], []
    return [] if before else posts


def _own_heading(section: Section, kind: EntryType) -> str:
    heading = section.heading.rstrip(": ")
    heading = heading.capitalize() if heading.isupper() else heading
    return "" if heading.casefold() in {SECTIONS[kind].heading.casefold(), "volunteer"} else heading


def _unplaced(lines: list[Line], sections: list[Section], inputs: Inputs) -> list[str]:
    """Every line with a word that the draft lacks. Referees are other people, so they never print."""
    headings = [section.heading for section in sections if section.heading]
    periods = [format_period(role.period) for entry in inputs.entries for role in entry.roles]
    placed = " ".join([*_texts(inputs.model_dump(exclude_defaults=True)), *periods, *headings])
    known = set(words_of(placed))
    homeless = {line.text for section in sections if section.kind == "references" for line in section.lines}
    # A certificate's dates are kept in another form.
    certificates = (line for section in sections if section.kind == "certifications" for line in section.lines)
    known.update(word for line in filter(is_readable, certificates) for word in words_of(line.text))
    notes = []
    for line in lines:
        if line.text in homeless or not known.issuperset(words_of(_LINK_LABEL.sub("", line.text))):
            notes.append(line.text)
        notes += [link for link in line.links if link.startswith("http") and not known.issuperset(words_of(link))]
    return notes


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value.get("provable", {}) if isinstance(value.get("provable"), dict) else ()
        yield from _texts([item for key, item in value.items() if key not in {"id", "type"}])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
