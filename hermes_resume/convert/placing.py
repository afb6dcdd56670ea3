"""Which kind of entry each section's lines become."""

import re
from dataclasses import replace
from itertools import takewhile

from hermes_resume.convert.entries import Entries
from hermes_resume.convert.jobs import Job, is_prose, read_jobs, read_projects
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.schooling import read_degrees
from hermes_resume.convert.sections import SourceSection, is_open
from hermes_resume.convert.words import SECTION_WORDS, mentions
from hermes_resume.language.dates import find_dates
from hermes_resume.language.words import words_of
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.sections import SECTIONS, EntryType

EARLIER = re.compile(r"earl(?:y|ier) (?:career|roles|\w* ?experience|employment)\b:?", re.IGNORECASE)


def place_sections(sections: list[SourceSection], day_first: bool | None) -> Entries:
    """Jobs come first, wherever the resume has them."""
    entries = Entries(day_first)
    has_work = any(section.kind == "experience" and not _is_leadership(section) for section in sections)
    rest: list[SourceSection] = []
    for section in sections:
        if has_work and _is_leadership(section):
            rest.append(replace(section, kind="other"))
            continue
        earlier = [line for line in section.lines if section.kind == "experience" and _is_earlier_line(line)]
        jobs = _paid_jobs(replace(section, lines=[line for line in section.lines if line not in earlier]))
        for job in jobs:
            if not entries.is_full:
                entries.add_job(job)
        if earlier:
            rest.append(
                SourceSection(
                    "earlier_career",
                    "",
                    [SourceLine(job.strip()) for line in earlier for job in line.text.partition(":")[2].split(";")],
                )
            )
        if not jobs:
            rest.append(replace(section, kind="earlier_career") if EARLIER.match(section.heading) else section)
    for section in rest:
        if not entries.is_full:
            _add_section(section, entries)
    return entries


def _is_leadership(section: SourceSection) -> bool:
    """Beside a section of jobs, "Leadership experience" holds a student's unpaid posts."""
    said = set(words_of(section.heading))
    is_unpaid = not SECTION_WORDS["other"].isdisjoint(said) and said.isdisjoint({"work", "professional", "employment"})
    return section.kind == "experience" and is_unpaid


def _is_earlier_line(line: SourceLine) -> bool:
    return bool((found := EARLIER.match(line.text)) and found[0].endswith(":") and found.end() < len(line.text))


def _paid_jobs(section: SourceSection) -> list[Job]:
    may_be_work = section.kind == "other" and is_open(section.heading)
    if section.kind not in {"experience", "projects"} and not may_be_work:
        return []
    jobs = read_jobs(section.lines)[0]
    if EARLIER.match(section.heading) and not any(job.body for job in jobs):
        return []
    if section.kind == "experience":
        return [job for job in jobs if job.heading.title or job.heading.company]
    # Work done in a post, with a title, an employer, a place and dates, is a job under any heading.
    is_placed = may_be_work or all(job.heading.pieces.place for job in jobs)
    is_titled = all(job.heading.title_first is not None and job.heading.company for job in jobs)
    return jobs if is_placed and is_titled and all(job.heading.pieces.dates for job in jobs) else []


def _add_section(section: SourceSection, entries: Entries) -> None:
    if section.kind == "projects":
        projects, before = read_projects(section.lines)
        for project in takewhile(lambda _: not entries.is_full, projects):
            entries.add_project(project)
        entries.add_list("other", [] if projects else read_items(before), _own_heading(section, "other"))
    elif section.kind == "education":
        degrees, before = read_degrees(section.lines)
        for degree in takewhile(lambda _: not entries.is_full, degrees):
            entries.add_role("education", degree)
        entries.add_list("other", [] if degrees else read_items(before), _own_heading(section, "other"))
    elif kind := next((kind for kind in SECTIONS if kind == section.kind), None):
        posts, heading = _posts(section.lines) if SECTIONS[kind].has_company else [], _own_heading(section, kind)
        for post in takewhile(lambda _: not entries.is_full, posts):
            entries.add_role(kind, post, heading)
        entries.add_list(kind, [] if posts else read_items(section.lines), heading)


def _posts(lines: list[SourceLine]) -> list[Job]:
    """The lines as roles at organisations, but only if every one reads so. Otherwise a list is truer to them."""
    posts, before = read_jobs(lines)
    for post in posts:
        heading = post.heading
        is_named = heading.title and heading.company and heading.title[0].isupper()
        if not (is_named and (post.body or (heading.pieces.dates and mentions(heading.title, "titles")))):
            return []
        if any(not line.bullet and find_dates(line.text) and not is_prose(line.text) for line in post.body):
            return []
        post.body = [*(SourceLine(text, bullet=True) for text in heading.spare + post.asides), *post.body]
        heading.spare, post.asides = [], []
    return [] if before else posts


def _own_heading(section: SourceSection, kind: EntryType) -> str:
    heading = section.heading.rstrip(": ")
    heading = heading.capitalize() if heading.isupper() else heading
    return "" if heading.casefold() in {SECTIONS[kind].heading.casefold(), "volunteer"} else heading


def read_items(lines: list[SourceLine]) -> list[str]:
    """A section such as awards or talks, as a list. An item starts at each line that is styled like the first."""
    lines = [line for line in lines if line.text]
    items: list[str] = []
    for previous, line in zip([None, *lines], lines, strict=False):
        text = line.text.replace("\t", ", ")
        if previous and _continues(line, previous, lines[0]) and len(items[-1] + text) < MAX_TEXT_LENGTH - 2:
            is_wrapped = text[0].islower() or items[-1].endswith((".", ",", ":", ";"))
            items[-1] += f" {text}" if is_wrapped else f", {text}"
        else:
            items.append(text)
    # One paragraph may hold the whole list.
    return items[0].split("; ") if len(lines) == 1 and not lines[0].bullet else items


def _continues(line: SourceLine, previous: SourceLine, first: SourceLine) -> bool:
    if line.bullet or (previous.bullet and not first.bullet):
        return False
    if _is_dates(line):
        return not _is_dates(first)
    if _has_dates_apart(first) and not _is_dates(previous) and not line.bold:
        return not _has_dates_apart(line)
    is_lesser = line.size < first.size or (bool(first.bold or first.level) and not (line.bold or line.level))
    return is_lesser or (_is_dates(first) and _is_dates(previous))


def _has_dates_apart(line: SourceLine) -> bool:
    cells = line.text.split("\t")
    return len(cells) > 1 and any(_is_dates(SourceLine(cell)) for cell in cells)


def _is_dates(line: SourceLine) -> bool:
    return bool((dates := find_dates(line.text)) and dates[0] == line.text)
