"""One parser for every kind of document: from lines to a draft."""

from collections.abc import Iterator
from dataclasses import replace

from hermes_resume.convert import qualifications
from hermes_resume.convert.certificates import read_certifications
from hermes_resume.convert.contacts import read_contacts, take_name
from hermes_resume.convert.converted import Converted
from hermes_resume.convert.dates import day_comes_first, find_range
from hermes_resume.convert.entries import Entries
from hermes_resume.convert.items import LOOSE_NOTES_HINT, keys_of
from hermes_resume.convert.jobs import Job, read_blocks, read_jobs, read_projects
from hermes_resume.convert.lines import Line
from hermes_resume.convert.sections import Section, split_sections
from hermes_resume.convert.words import mentions, words_of
from hermes_resume.engine.values.placeholders import NO_NAME
from pool.periods import format_period
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile, Skills


def draft(lines: list[Line]) -> Converted:
    body = [replace(line) for line in lines if not line.furniture]
    name, credentials = take_name(body)
    sections = split_sections([line for line in body if line.text or line.links])
    if not any(section.kind == "experience" for section in sections):
        sections = [part for section in sections for part in _find_unheaded_jobs(section)]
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
    by_kind = qualifications.sort_by_label(sections)
    contacts = read_contacts([line for line in by_kind.get("contact", []) if len(line.text) <= MAX_TEXT_LENGTH])
    summary = " ".join([line.text for line in by_kind.get("summary", [])] or contacts.summary)
    languages = by_kind.get("languages", [])
    skills = by_kind.get("skills", []) + [line for line in languages[:1] if not mentions(line.text, "spoken")]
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
        education=tuple(qualifications.read_education(by_kind.get("education", []))),
        certifications=tuple(read_certifications(by_kind.get("certifications", []))),
        languages=tuple(qualifications.read_languages(languages)),
    )


def _entries(sections: list[Section], day_first: bool | None) -> Entries:
    pool = Entries(day_first)
    for section in sections:
        for job in _jobs(section):
            if not pool.is_full:
                pool.add_job(job)
    for section in (section for section in sections if section.kind == "projects"):
        for project in [] if _jobs(section) else read_projects(section.lines)[0]:
            if not pool.is_full:
                pool.add_project(project)
    return pool


def _jobs(section: Section) -> list[Job]:
    if section.kind not in {"experience", "service", "projects"}:
        return []
    jobs = read_jobs(section.lines)[0]
    if section.kind == "experience":
        return [job for job in jobs if job.heading.title or job.heading.company]
    whole = [job for job in jobs if job.heading.title and job.heading.company and job.heading.pieces.dates]
    if section.kind == "projects":
        # Work done in a post, with a title, an employer, a place and dates, is a job under any heading.
        is_posts = all(job.heading.pieces.place and job.heading.title_first is not None for job in whole)
        return whole if is_posts and len(whole) == len(jobs) else []
    for job in whole:
        if "volunteer" in section.heading.lower():
            job.heading.pieces.employment = job.heading.pieces.employment or "Volunteer"
    return whole


def _unplaced(lines: list[Line], sections: list[Section], inputs: Inputs) -> list[str]:
    """Every line with a word that the draft lacks, and every line of a section that the draft has no field for."""
    headings = [section.heading for section in sections if section.heading]
    periods = [format_period(role.period) for entry in inputs.entries for role in entry.roles]
    placed = " ".join([*_texts(inputs.model_dump(exclude_defaults=True)), *periods, *headings])
    known = set(words_of(placed))
    homeless = {line.text for section in sections if section.kind == "other" for line in section.lines}
    notes = []
    for line in lines:
        if line.text in homeless or not known.issuperset(words_of(line.text)):
            notes.append(line.text)
        notes += [link for link in line.links if link.startswith("http") and not known.issuperset(words_of(link))]
    return notes + ([f"Headings: {'; '.join(headings)}"] if headings else [])


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value.get("provable", {}) if isinstance(value.get("provable"), dict) else ()
        yield from _texts([item for key, item in value.items() if key not in {"id", "type"}])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
