"""One parser for every kind of document: from lines to a draft."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from hermes_resume.convert import qualifications
from hermes_resume.convert.certificates import is_readable, read_certifications
from hermes_resume.convert.contacts import read_contacts, take_name
from hermes_resume.convert.converted import LOOSE_NOTES_HINT, Converted, keys_of
from hermes_resume.convert.dates import day_comes_first
from hermes_resume.convert.jobs import read_blocks, read_jobs
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pieces import has_heading_label
from hermes_resume.convert.placing import EARLIER, place_sections
from hermes_resume.convert.sections import SourceSection, split_sections
from hermes_resume.convert.words import mentions
from hermes_resume.language.dates import find_range
from hermes_resume.language.words import words_of
from pool.periods import format_period
from pool.schema.base import MAX_TEXT_LENGTH, NO_NAME
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile, Skills

_ON_REQUEST = re.compile(r"(?:\w+ )?(?:references|referees)\b.{0,40}\brequest\.?", re.IGNORECASE)
_LINK_LABEL = re.compile(r"\b\w+: (?=\S+\.\w|[+(]?\d{1,3}[ )-])")


def draft(lines: list[SourceLine]) -> Converted:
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
    placed = place_sections(sections, day_comes_first(text))
    hints = [] if name else ["No name was found. Add it to the profile."]
    if not any(entry.is_job for entry in placed.entries):
        hints.append("No job was found. Put the jobs under a heading such as Experience, or add them to the draft.")
    if unplaced := _unplaced(lines, sections, Inputs(profile=profile, entries=tuple(placed.entries))):
        placed.add_notes(unplaced)
        hints.append(LOOSE_NOTES_HINT)
    bullets = keys_of(placed.bullets)
    return Converted(Inputs(profile=profile, entries=tuple(placed.entries)), text, (*hints, *placed.hints), bullets)


def _find_unheaded_jobs(section: SourceSection) -> list[SourceSection]:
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
            return [
                replace(section, lines=section.lines[:start]),
                SourceSection("experience", "", section.lines[start:]),
            ]
    return [section]


def _opens_with_job(lines: list[SourceLine]) -> bool:
    return any(job.heading.title and job.heading.company for job in read_jobs(lines[:8])[0][:1])


def _profile(name: str, credentials: list[str], sections: list[SourceSection]) -> Profile:
    by_kind: dict[str, list[SourceLine]] = {}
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


def _unplaced(lines: list[SourceLine], sections: list[SourceSection], inputs: Inputs) -> list[str]:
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
        if line.text in homeless or not known.issuperset(words_of(_without_labels(line.text))):
            notes.append(line.text)
        notes += [link for link in line.links if link.startswith("http") and not known.issuperset(words_of(link))]
    return notes


def _without_labels(text: str) -> str:
    return text.partition(":")[2] if has_heading_label(text) or EARLIER.match(text) else _LINK_LABEL.sub("", text)


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value.get("provable", {}) if isinstance(value.get("provable"), dict) else ()
        yield from _texts([item for key, item in value.items() if key not in {"id", "type"}])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _texts(item)
