"""The title, employer, place and terms at the top of a posting that came as bare text.

A wrong title would skip the job, and a wrong employer would be named in a letter, so doubt gives none.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from hermes_resume.engine.posting.header_lines import PATTERNS, Cell, Kind, is_site_wording, read_cells, split_place
from hermes_resume.engine.posting.headings import read_heading
from hermes_resume.engine.posting.level import title_level
from hermes_resume.engine.posting.ordinary import is_ordinary
from hermes_resume.engine.posting.text import PostingText, Sentence, lowered, posting_text
from hermes_resume.engine.vocabulary.places import parse_location
from hermes_resume.engine.vocabulary.titles import names_an_occupation
from hermes_resume.language.words import FUNCTION_WORDS, WORD

_CAPITALISED = re.compile(r"(?<!\S)[A-Z][\w/+#.&'-]*(?: (?:(?:of|and|&|-) )?[A-Z][\w/+#.&'-]*)*")
_AT = re.compile(r" (?:at|@) (?=[A-Z])")
_OPENING_LINES = 12
_LONGEST_LINE = 400
_LONGEST_TITLE = 14
_LONGEST_COMPANY = 10
# After a title, "IT" and "OR" are no places.
_LONGEST_CODE = 3
# How far a heading reaches: past this many lines of prose or other names, a line belongs to something else.
_REACH = 3
# Levels whose word is itself a job's name, as in "Head of Finance".
_POSTS = ("intern", "director")


class PostingHeader(NamedTuple):
    title: str = ""
    company: str = ""
    location: str = ""
    # Such as "Hybrid" and "Full-time".
    terms: tuple[str, ...] = ()


def read_header(job_description: str) -> PostingHeader:
    text = posting_text(job_description)
    cells = list(_without_sites_name(read_cells(job_description), text))
    at = _find_title(cells)
    if at is not None:
        cells = [*cells[:at], *_split_title(cells[at]), *_split_names(cells[at + 1 :])]
    title = _sought_title(text) if at is None else cells[at].text
    near = _until_body(cells if at is None else cells[at + 1 :])
    companies = (split_place(name)[0] for name in _companies(cells, at, text))
    company = next((name for name in companies if name != title and _is_name(name, _LONGEST_COMPANY)), "")
    if at is not None and not _texts(near, "place"):
        near = [*cells[max(0, at - 2) : at], *near]
    terms = _texts(near, "terms")
    remote = [term for term in terms if "remote" in term.lower()]
    # "Baker (Leeds)", or "We need a Baker in Leeds."
    line = next((line.text for line in _opening(text) if title in line.text), "") if title and at is None else title
    in_title = split_place(line.removesuffix("."))[1]
    place = _places(near) or (in_title if parse_location(in_title).countries and len(in_title) > _LONGEST_CODE else "")
    return PostingHeader(title, company, place or next(iter(remote), ""), tuple(terms))


def _without_sites_name(cells: list[Cell], text: PostingText) -> Iterator[Cell]:
    """The logo above a menu, or the name above "Sign in", is the site's own, unless the posting names it again."""
    for at, cell in enumerate(cells):
        is_sites = cell.kind == "company" and len(_texts(cells[at + 1 : at + 2 + _REACH], "site")) >= _REACH
        if at == 0 and cell.kind == "name" and not _names_a_job(cell.text):
            menu = takewhile(lambda below: below.kind == "site", cells[1:])
            is_over_sign_in = any(PATTERNS["sign_in"].fullmatch(link.text.lower()) for link in menu)
            is_sites = is_over_sign_in and any(map(_names_a_job, _texts(cells, "name")))
        if not (at < _REACH and is_sites and text.lowered.count(lowered(cell.text)) == 1):
            yield cell


def _texts(cells: list[Cell], kind: Kind) -> list[str]:
    return [cell.text for cell in cells if cell.kind == kind]


def _places(cells: list[Cell]) -> str:
    """The first place, and those listed straight after it."""
    places: list[str] = []
    for cell in cells:
        if cell.kind == "place":
            places.append(cell.text.strip(" /"))
        elif places:
            break
    return "; ".join(dict.fromkeys(places))


def _until_body(cells: list[Cell]) -> list[Cell]:
    sentences = [at for at, cell in enumerate(cells) if cell.kind == "other" and cell.text.endswith(".")]
    return cells[: sentences[_REACH]] if len(sentences) > _REACH else cells


def _find_title(cells: list[Cell]) -> int | None:
    employers = _texts(cells, "company")
    named = [at for at, cell in enumerate(cells) if cell.kind in ("title", "name") and _is_title(cell.text, at)]
    reach = len(_until_body(cells))
    names = [at for at in named if at < reach and cells[at].text not in employers and not _is_rated(cells, at)]
    jobs = [at for at in names if _names_a_job(cells[at].text)]
    marked = next((at for at in named if cells[at].kind == "title"), None)
    # A label that comes after a whole heading is the body's, and gives the employer's own name for the job.
    if marked is not None and not (jobs and _texts(cells[jobs[0] : marked], "place")):
        return next(at for at in named if cells[at].text == cells[marked].text)
    if len(jobs) > 1 and cells[jobs[0]].text.startswith(f"{cells[jobs[1]].text} in "):
        # A search box repeats the job above the menu.
        return jobs[1]
    if jobs:
        return next((at for at in jobs[:2] if _is_over_dated_place(cells, at) and at - jobs[0] != 1), jobs[0])
    return _title_by_position(cells, names)


def _names_a_job(text: str) -> bool:
    """ "Harbor Partners, Chicago, IL" and "Chef Supply Ltd" name none."""
    job = split_place(_AT.split(text)[0])[0]
    is_job = names_an_occupation(job) or PATTERNS["occupation"].search(job.lower()) or title_level(job) in _POSTS
    return bool(is_job) and not PATTERNS["legal_form"].search(job.lower())


def _is_over_dated_place(cells: list[Cell], at: int) -> bool:
    """Sites that put the employer first put "Leeds · 2 days ago" under the title."""
    below = cells[at + 1 : at + 3]
    return [cell.kind for cell in below] == ["place", "counter"] and cells[at].line < below[0].line == below[1].line


def _title_by_position(cells: list[Cell], names: list[int]) -> int | None:
    """An occupation that isn't listed is known only by standing, with an employer, above a place."""
    place = next((at for at, cell in enumerate(cells) if cell.kind == "place"), None)
    above = [at for at in names if place is not None and at < place]
    if not above or place is None:
        first = names[0] if names else None
        has_employer = first == 0 and cells[1:] and cells[1].kind == "name" and split_place(cells[1].text)[1]
        return first if has_employer else None
    if any(cell.kind == "other" for cell in cells[above[-1] : place]):
        return None
    if _is_over_dated_place(cells, above[-1]) or any(cell.kind in ("company", "rating") for cell in cells[:place]):
        return above[-1]
    return above[-2] if len(above) > 1 and above[-1] - above[-2] == 1 else None


def _is_title(text: str, position: int = 0) -> bool:
    """Only at the very top is "Technician: Night Shift" a title, and not a field."""
    job, _, speciality = text.partition(": ")
    words = f"{job} {speciality}" if position == 0 and names_an_occupation(job) else text
    return _is_name(words, _LONGEST_TITLE) and not text.endswith("!")


def _is_rated(cells: list[Cell], at: int) -> bool:
    return [cell.kind for cell in cells[at + 1 : at + 2]] == ["rating"]


def _split_title(cell: Cell) -> list[Cell]:
    title, *employer = _AT.split(cell.text, maxsplit=1)
    if not employer or not names_an_occupation(title):
        return [cell]
    return [cell._replace(text=title), *_split_names([Cell(employer[0], "company", cell.line)])]


def _split_names(cells: list[Cell]) -> list[Cell]:
    """The first name under the title may have the place on its line."""
    for at, cell in enumerate(cells):
        if cell.kind in ("name", "company"):
            name, place = split_place(cell.text)
            if not place or (cells[at + 1 :] and cells[at + 1].kind == "place"):
                break
            return [*cells[:at], cell._replace(text=name), Cell(place, "place", cell.line), *cells[at + 1 :]]
    return cells


def _companies(cells: list[Cell], title: int | None, text: PostingText) -> Iterator[str]:
    """From the surest to the least sure."""
    yield from (name for name in _texts(cells, "company") if not name.islower() and not is_site_wording(name))
    if title is not None:
        names = _beside_title(cells, title)
        yield from (cells[at].text for at in names if _is_rated(cells, at))
        names = [at for at in names if not _is_part_of_employer(cells[at].text, text)]
        yield from (cells[at].text for at in names if _acts_in(cells[at].text, text))
        yield from (cells[at].text for at in names if _stands_as_employer(cells, at, title, text))
    opening = _opening(text, 0 if title is None else cells[title].line) + text.mentioning("about ")[:_OPENING_LINES]
    for name in _captured("introduction", opening):
        is_proper = _CAPITALISED.fullmatch(name) and not names_an_occupation(name) and not _is_common(name, text)
        if is_proper and not _is_part_of_employer(name, text):
            yield name


def _beside_title(cells: list[Cell], title: int) -> list[int]:
    """The nearest name under the title, and the nearest over it."""
    found = []
    for side in (range(title + 1, len(cells)), range(title - 1, -1, -1)):
        others = (at for at in side if cells[at].kind in ("name", "other") and cells[at].text != cells[title].text)
        if (at := next(others, None)) is not None and cells[at].kind == "name":
            found.append(at)
    return found[::-1] if _is_over_dated_place(cells, title) else found


def _stands_as_employer(cells: list[Cell], at: int, title: int, text: PostingText) -> bool:
    """Between the title and the place, or over both. A team's name or a slogan can stand there too."""
    name = cells[at].text
    is_firm = bool(PATTERNS["organisation"].search(name.lower()))
    if at < title and _is_over_dated_place(cells, title):
        return True
    if names_an_occupation(name) and not is_firm and not name.endswith("s"):
        return False
    between = {cell.kind for cell in cells[min(at, title) + 1 : max(at, title)]}
    below = [cell.kind for cell in cells[max(at, title) + 1 :] if cell.kind not in ("site", "counter")]
    # With no place, "2 days ago · 48 applicants" still ends a heading.
    under = cells[max(at, title) + 1 :][:2]
    is_over_counters = len(under) == 2 and under[0].kind == "counter" and under[0].line == under[1].line
    is_in_heading = "place" not in between and (is_over_counters or below[:1] in (["place"], ["terms"]))
    if is_firm:
        return is_in_heading or abs(at - title) == 1
    return is_in_heading and not _is_common(name, text)


def _acts_in(name: str, text: PostingText) -> bool:
    """Whether the body speaks of it as one does of an employer: "At Tern, we", "Tern is an"."""
    quoted = re.escape(lowered(name))
    speaks = re.compile(
        rf"\b(?:at|about|join) {quoted}(?:[,.!:]|$| we| as)|^{quoted}(?: is (?:an?|the|hiring|seeking)\b|'s)"
    )
    is_field = all(map(is_ordinary, name.split())) and len(name.split()) == 1
    if is_field or names_an_occupation(name):
        return False
    return any(speaks.search(sentence.lowered) for sentence in text.mentioning(lowered(name))[:_OPENING_LINES])


def _is_common(name: str, text: PostingText) -> bool:
    """Made of everyday words, as "Reliability" and "Data Platform" are."""
    words = [word for word in WORD.findall(name) if word.lower() not in FUNCTION_WORDS]
    if len(words) > 1 and PATTERNS["organisation"].search(name.lower()):
        return False
    if len(words) == 1 and words[0].istitle():
        uses = text.mentioning(words[0].lower())[:_OPENING_LINES]
        if any(f" {words[0].lower()} " in sentence.text for sentence in uses):
            return True
    return all(is_ordinary(word.lower()) for word in words)


def _is_part_of_employer(name: str, text: PostingText) -> bool:
    low = lowered(name)
    if PATTERNS["part_of_organisation"].search(low) or read_heading(name, prominent=False):
        return True
    if not any(f"the {low} {unit}" in text.lowered for unit in ("team", "department", "division", "group")):
        return False
    # "Join the Tern team" is said of whole firms too, which are then named more often.
    return text.lowered.count(low) <= _REACH and not PATTERNS["organisation"].search(low)


def _sought_title(text: PostingText) -> str:
    sought = (name for words in _captured("hiring", _opening(text)) for name in _CAPITALISED.findall(words))
    return next((name for name in sought if names_an_occupation(name) and _is_title(name)), "")


def _opening(text: PostingText, menu_lines: int = 0) -> list[Sentence]:
    return [line for line in text.sentences[: menu_lines + _OPENING_LINES] if len(line.text) < _LONGEST_LINE]


def _captured(wording: str, sentences: list[Sentence]) -> Iterator[str]:
    """What the wording's group matches in each sentence, as the posting spells it."""
    for sentence in sentences:
        if (match := PATTERNS[wording].search(sentence.lowered)) and match.lastindex:
            yield sentence.text[slice(*match.span(match.lastindex))].strip(" .,")


def _is_name(words: str, longest: int) -> bool:
    return 0 < len(words.split()) <= longest and not PATTERNS["prose"].search(words.lower())
