"""A section's lines as jobs or projects: a heading of a few short lines, then what was done."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import compress, groupby, pairwise

from hermes_resume.convert.dates import take_dates
from hermes_resume.convert.job_heading import JobHeading, learn_pattern, read_heading
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pieces import cut, has_heading_label, is_place, parts_of
from hermes_resume.convert.words import is_listed, mentions, title_likeness
from hermes_resume.language.dates import find_dates, find_range
from hermes_resume.language.verbs import is_past

_LONGEST_HEADING = 250
_MOST_HEADING_LINES = 4
_LONGEST_RUN = 8
_BREAK = re.compile(r"career (?:break|gap)|sabbatical$|\w+ leave$|gap year", re.IGNORECASE)
_LABELLED = re.compile(r"[\w &/]{3,25}:(\s|$)")


@dataclass
class HeadedLines:
    head: list[SourceLine]
    body: list[SourceLine] = field(default_factory=list)


@dataclass
class Job:
    heading: JobHeading
    body: list[SourceLine]
    # Lines within the job that are neither its heading nor what was done, such as a sub-heading.
    asides: list[str] = field(default_factory=list)


def read_jobs(lines: list[SourceLine]) -> tuple[list[Job], list[SourceLine]]:
    """The jobs, and the lines that stand before the first."""
    blocks = _trimmed(read_blocks([line for line in with_bulleted_heads(lines) if not _names_columns(line)]))
    before = blocks.pop(0).body if blocks and not blocks[0].head else []
    pattern = learn_pattern([block.head for block in blocks])
    headings = [read_heading(block.head, pattern) for block in blocks]
    looks = _heading_looks(blocks)
    jobs: list[Job] = []
    employer: JobHeading | None = None
    dated_employers: list[JobHeading] = []
    for block, heading, following in zip(blocks, headings, [*headings[1:], None], strict=False):
        if is_break(heading):
            jobs.append(Job(heading, block.body))
            continue
        if employer and (title := _title_alone(heading)):
            heading.title, heading.company = title, ""
        if _is_employer(block, heading, following):
            employer = heading
            dated_employers += [heading] if heading.pieces.dates else []
            before += [line for line in block.head if find_dates(line.text)] + block.body
        elif jobs and (_is_out_of_pattern(block, heading, looks) or not _is_job(heading, jobs[-1].heading, employer)):
            is_text = [
                not (line.bold or line.level) and not any(each.bullet for each in block.body) for line in block.head
            ]
            jobs[-1].asides += [line.text for line, plain in zip(block.head, is_text, strict=True) if not plain]
            jobs[-1].body += [*compress(block.head, is_text), *block.body]
        else:
            if employer and not heading.title and heading.company:
                heading.title, heading.company = heading.company, ""
            if heading.company:
                is_own_line = len(heading.pieces.rows) > 1 and heading.pieces.rows[0][0] == heading.company
                employer = heading if is_own_line else None
            elif not mentions(heading.title, "self_employed"):
                # Only an employer named before its title can stand for the titles below it.
                above = jobs[-1].heading if jobs and jobs[-1].heading.title_first is False else None
                _inherit(heading, employer or above)
            jobs.append(Job(heading, block.body))
    _date_sole_roles(jobs, dated_employers)
    return jobs, before


def _heading_looks(blocks: list[HeadedLines]) -> set[tuple[float, bool, int]]:
    """The strongest type in each heading that has a span of dates."""
    spanned = (block.head for block in blocks if any(find_range(line.text) for line in block.head))
    return {max(map(look_of, head)) for head in spanned}


def _is_out_of_pattern(block: HeadedLines, heading: JobHeading, looks: set[tuple[float, bool, int]]) -> bool:
    """A remark such as "Employee of the Year, 2019" has a date, but is neither set nor built like a job."""
    is_built_like_one = title_likeness(heading.title) > 0 and (heading.company or block.body) and heading.pieces.dates
    if not looks or is_built_like_one or find_range(heading.pieces.dates):
        return False
    is_bare = title_likeness(heading.title) <= 0 and not block.body
    return (is_bare or max(map(look_of, block.head)) < min(looks)) and not any(line.bullet for line in block.body)


def is_break(heading: JobHeading) -> bool:
    return bool(heading.pieces.dates) and any(_BREAK.match(name) for name in (heading.title, heading.company))


def with_bulleted_heads(lines: list[SourceLine]) -> list[SourceLine]:
    """Some templates put a bullet before each employer or school, and raise its place to the line above."""
    found: list[SourceLine] = []
    for line, following in zip(lines, [*lines[1:], SourceLine("")], strict=False):
        is_name = line.bullet and line.bold == line.text.partition("\t")[0] and not is_prose(line.bold)
        if not (is_name and not following.bullet and not following.bold and find_dates(following.text)):
            found.append(line)
            continue
        rest, _, place = found[-1].text.rpartition("\t") if found else ("", "", "")
        if "\t" not in line.text and is_place(place):
            found[-1:] = [replace(found[-1], text=rest)] if rest else []
            line = replace(line, text=f"{line.text}\t{place}")
        found.append(replace(line, bullet=False))
    return found


def _names_columns(line: SourceLine) -> bool:
    """A table's header row."""
    return sum(has_heading_label(f"{cell}:") for cell in line.text.split("\t")) >= 2


def _date_sole_roles(jobs: list[Job], employers: list[JobHeading]) -> None:
    """An employer's dates are those of its only role. With several, they would overstate each."""
    roles = Counter(job.heading.company for job in jobs)
    dates = {employer.company: employer.pieces.dates for employer in employers if roles[employer.company] == 1}
    for job in jobs:
        job.heading.pieces.dates = job.heading.pieces.dates or dates.get(job.heading.company, "")


def read_blocks(lines: list[SourceLine]) -> list[HeadedLines]:
    blocks: list[HeadedLines] = []
    for is_head, run in groupby((part for line in lines for part in _without_run_on(line)), key=_is_head):
        if is_head:
            blocks += [HeadedLines(head[:_LONGEST_RUN], head[_LONGEST_RUN:]) for head in _split_heads(list(run))]
        elif blocks:
            blocks[-1].body += run
        else:
            blocks.append(HeadedLines([], list(run)))
    return blocks


def _trimmed(blocks: list[HeadedLines]) -> list[HeadedLines]:
    """Short plain lines look like part of a heading. Those that it doesn't need become a job's text."""
    depths = [_dated_at(block.head) for block in blocks]
    usual = next((depth for depth in depths if depth is not None), 0)
    for previous, block, depth in zip([None, *blocks], blocks, depths, strict=False):
        if depth is None:
            continue
        start = depth - usual
        if previous and start > 0 and _are_plain(block.head[:start]) and _is_whole(block.head[start:]):
            previous.body, block.head, depth = previous.body + block.head[:start], block.head[start:], usual
        for end in range(depth + 1, len(block.head)):
            is_sub_heading = 0 < block.head[0].level < block.head[end].level
            if (is_sub_heading or _are_plain(block.head[end:])) and _is_whole(block.head[:end], surely=True):
                block.head, block.body = block.head[:end], block.head[end:] + block.body
                break
    return blocks


def _dated_at(head: list[SourceLine]) -> int | None:
    return next((at for at, line in enumerate(head) if find_dates(line.text)), None)


def _are_plain(lines: list[SourceLine]) -> bool:
    pieces = cut(lines)
    is_named = any(line.bold or line.level or title_likeness(line.text) < 0 for line in lines)
    return not (is_named or pieces.place or pieces.employment or pieces.dates)


def _is_whole(head: list[SourceLine], *, surely: bool = False) -> bool:
    heading = read_heading(head)
    # "Engineer — Payments" may be all title, with its employer on the next line.
    is_one_name = sum(map(len, heading.pieces.rows)) == 1
    is_doubtful = surely and is_one_name and heading.title_first and title_likeness(heading.company) >= 0
    # An unlisted title is sure enough on a line of its own, above the dates.
    is_set_out = surely and len(head) > 2 and len(heading.pieces.rows) == 2 and not cut(head[-1:]).rows
    return (title_likeness(heading.title) > 0 or is_set_out) and bool(heading.company) and not is_doubtful


def is_prose(text: str) -> bool:
    words = text.split()
    small = sum(word.islower() and len(word) > 3 for word in words)
    opens_with_verb = len(words) > 1 and is_past(words[0].lower()) and words[1].islower()
    is_sentence = text.endswith(".") and small > 0 and not is_listed(words[-1], "legal_forms")
    return opens_with_verb or is_sentence or (small >= 4 and small > len(words) / 3)


def _without_run_on(line: SourceLine) -> list[SourceLine]:
    """A description may start on the heading's own line, after the dates."""
    found = None if line.bullet else find_range(line.text)
    if found and is_prose(rest := line.text[found.end() :].lstrip(").:,–—- \t")) and rest[0].isupper():
        head = line.text[: -len(rest)].rstrip(".:,–—- \t")
        if "\t" not in rest and not is_prose(head):
            return [replace(line, text=head), SourceLine(rest)]
    return [line]


def _is_head(line: SourceLine) -> bool:
    if len(line.text) > _LONGEST_HEADING:
        return False
    dates, rest = take_dates(line.text)
    parts = parts_of(rest)
    if line.bullet:
        is_dated = find_range(line.text) or (dates and line.bold and "\t" in line.text)
        return bool(is_dated) and mentions(rest, "titles") and len(parts_of(rest.replace(",", "|"))) > 1 > _prose(parts)
    if line.level or (dates and dates in line.text.split("\t")):
        return True
    if _LABELLED.match(line.text) and not dates and not has_heading_label(line.text):
        return False
    return not _prose(parts) or (line.bold == line.text and not line.text.endswith("."))


def _prose(parts: list[str]) -> int:
    return sum(is_prose(re.sub(r"\([^()]*\)", "", part).strip()) for part in parts)


def _split_heads(run: list[SourceLine]) -> list[list[SourceLine]]:
    """Splits headings that have no text between them, assuming that each has its dates on the same row as the first."""
    dated = [at for at, line in enumerate(run) if find_range(line.text) or _has_lone_date(line)]
    if not dated:
        starts = [0, *(at for at, line in enumerate(run) if at and line.level and line.level <= run[0].level)]
    else:
        depth = min(dated[0], _MOST_HEADING_LINES - 1)
        starts = [0, dated[0] - depth]
        for previous, at in pairwise(dated):
            starts.append(_start(run, range(previous + 1, at + 1), run[starts[-1]], at - depth))
    starts = sorted(set(starts))
    return [run[start:end] for start, end in zip(starts, [*starts[1:], len(run)], strict=True)]


def _start(run: list[SourceLine], possible: range, first: SourceLine, by_depth: int) -> int:
    alike = [at for at in possible if look_of(run[at]) == look_of(first)]
    return alike[0] if len(alike) == 1 else max(possible.start, by_depth)


def look_of(line: SourceLine) -> tuple[float, bool, int]:
    return line.size, bool(line.bold), line.level


def _has_lone_date(line: SourceLine) -> bool:
    dates, rest = take_dates(line.text)
    return bool(dates) and (not rest.partition("\t")[2].strip() or dates in parts_of(line.text))


def _is_employer(block: HeadedLines, heading: JobHeading, following: JobHeading | None) -> bool:
    """A name alone, with the roles held there below it."""
    if heading.title or following is None or any(line.bullet for line in block.body):
        return False
    return bool(heading.company) and (not (following.title and following.company) or bool(_title_alone(following)))


def _title_alone(heading: JobHeading) -> str:
    """Under an employer, "Nurse, Intensive Care" is all title, though "Nurse, Mercy Hospital" is not."""
    names = [name for row in heading.pieces.rows for name in row]
    is_one = names == [f"{heading.title}, {heading.company}"] and title_likeness(heading.company) >= 0
    return names[0] if is_one else ""


def _is_job(heading: JobHeading, previous: JobHeading, employer: JobHeading | None) -> bool:
    if heading.pieces.dates:
        return bool(heading.title or heading.company)
    if employer and employer.company != previous.company:
        return bool(heading.title or heading.company)
    return mentions(heading.title, "titles") and bool(heading.company or not previous.pieces.dates)


def _inherit(heading: JobHeading, employer: JobHeading | None) -> None:
    if employer:
        heading.company, heading.title_first = employer.company, False
        heading.pieces.place = heading.pieces.place or employer.pieces.place


def read_projects(lines: list[SourceLine]) -> tuple[list[Job], list[SourceLine]]:
    """Projects, each with its name as `company`, and the lines that stand before the first."""
    blocks = read_blocks(
        [part for line in lines for part in _named(line, is_list=lines[0].bullet, is_first=line is lines[0])]
    )
    before = blocks.pop(0).body if blocks and not blocks[0].head else []
    projects = []
    for block in blocks:
        pieces = cut(block.head)
        names = [name for row in pieces.rows for name in row] or [block.head[0].text]
        name, *rest = re.split(r" [-–—] ", names[0], maxsplit=1)
        links = [link for line in block.head for link in line.links]
        projects.append(Job(JobHeading(pieces, company=name, spare=rest + names[1:] + links), block.body))
    return projects, before


def _named(line: SourceLine, *, is_list: bool, is_first: bool) -> list[SourceLine]:
    """A project in one line, as in "Tidewatch: built a tide alarm"."""
    found = re.match(r"([^:–—\t]{2,50})(?::| [-–—]) (.+)", line.text)
    if (
        found
        and (is_list or (not line.bullet and (line.bold or is_first)))
        and is_prose(found[2])
        and not is_prose(found[1])
    ):
        return [replace(line, text=found[1], bullet=False), SourceLine(found[2], bullet=True)]
    return [line]
