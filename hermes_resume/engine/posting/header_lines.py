"""The short lines above a posting's body, each told apart as a name, a place, terms of work or a site's own words."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from hermes_resume.engine.posting.headings import read_heading
from hermes_resume.engine.posting.markup import plain_lines
from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.text import lowered
from hermes_resume.engine.vocabulary.places.gazetteer import NOT_TOWNS, gazetteer, name_key
from hermes_resume.engine.vocabulary.titles import names_an_occupation
from hermes_resume.language.words import FUNCTION_WORDS, letter_runs

# A `title` or `company` is one that a label or the site marks so. A `name` may be either, or neither.
Kind = Literal["title", "company", "name", "place", "terms", "rating", "counter", "site", "other"]

PATTERNS = Patterns("header")
_LABELS: dict[str, Kind] = {
    "title_label": "title",
    "company_label": "company",
    "place_label": "place",
    "terms_label": "terms",
    "other_label": "other",
}
_CELL_BREAK = re.compile(r" ?[·•∙|] ?")
_PART_BREAK = re.compile(r"[,;/()]| [-–—] | or ")
_BEFORE_PLACE = re.compile(r", | [-–—] | (?=\()| in ")
_RATING_AFTER = re.compile(r"(?<=[^\d$£€ ]) ?[1-5]\.\d ?(?:★|\(?[\d,]+ [Rr]eviews\)?)?$")
_ASIDE = re.compile(r"(?: -)? \(([^()]+)\)$")
_REFERENCE = re.compile(r"[A-Z_-]*\d{5}\w*")
# Two fields side by side come out with a wide gap between them, or with none after "LLC".
_GAP = re.compile(r"(?:(?<=[^\s:,])(?:[ \xa0]{2,9}|\t)|(?:(?<= LLC)|(?<= Inc\.)|(?<= Ltd)) )(?=([A-Z][^\n·•|]{1,60}))")
_AREA_WORDS = NOT_TOWNS | {"bay", "metroplex", "central", "downtown", "cbd", "work", "more", "within"}
_MOST_LINES = 60
_MOST_CHARACTERS = 6000
_TOP_CHARACTERS = 1000
_LONGEST_LINE = 22
_LONGEST_CELL = 400
_LONGEST_NAME = 14
_LONGEST_TOWN = 4


class Cell(NamedTuple):
    text: str
    kind: Kind
    line: int


def read_cells(job_description: str) -> list[Cell]:
    source = job_description if "<" in job_description else job_description[:_MOST_CHARACTERS]
    top = _GAP.sub(lambda gap: " · " if _is_place(gap[1].strip()) else gap[0], source[:_TOP_CHARACTERS])
    source = top + source[_TOP_CHARACTERS:]
    cells: list[Cell] = []
    label: Kind | None = None
    for number, (text, prominent) in enumerate(islice(plain_lines(source), _MOST_LINES)):
        pieces = [text] if text.endswith("job post") else list(filter(None, _CELL_BREAK.split(text[:_MOST_CHARACTERS])))
        if any(map(_is_paragraph, pieces)) or _opens_body(text, prominent, cells):
            break
        for piece in pieces:
            if named := _label(piece.rstrip(": ")):
                label = named if piece.endswith(":") or piece.lower() != "contract" else None
                cells.append(Cell(piece, "site" if label else "terms", number))
                continue
            cells += (Cell(words, kind, number) for words, kind in _read_cell(piece, label))
            label = None
    return cells


def is_site_wording(text: str) -> bool:
    words = letter_runs(text.lower())
    return bool(words) and all(map(PATTERNS["site_word"].fullmatch, words))


def split_place(text: str) -> tuple[str, str]:
    """ "Tern Bread, Portland, OR" is an employer and where it is, and "Hale, Jordan & Co" an employer alone."""
    for separator in _BEFORE_PLACE.finditer(text):
        rest = text[separator.end() :]
        if _is_place(rest) or _is_terms(rest):
            return text[: separator.start()], rest[1:-1] if rest[0] + rest[-1] == "()" else rest
    return text, ""


def _is_paragraph(text: str) -> bool:
    return len(text) > _LONGEST_CELL or len(text.split()) > _LONGEST_LINE


def _opens_body(text: str, prominent: bool, above: list[Cell]) -> bool:
    """Menus say "About us" and "Benefits" too, so those end nothing."""
    heading = read_heading(text, prominent=prominent and not names_an_occupation(text))
    if heading is None or _label(text.rstrip(": ")):
        return False
    if heading.section in ("required", "preferred", "duties"):
        return not heading.weak or text.endswith(":")
    is_named = any(cell.kind in ("name", "title") for cell in above)
    is_button = is_site_wording(text) and not text.lower().startswith(("about", "full"))
    return is_named and not is_button and heading.section in ("role", "about") and len(text.split()) > 2


def _label(text: str) -> Kind | None:
    return next((kind for name, kind in _LABELS.items() if PATTERNS[name].fullmatch(text.lower())), None)


def _read_cell(text: str, label: Kind | None) -> list[tuple[str, Kind]]:
    if subject := PATTERNS["subject"].match(lowered(text)):
        return [cell for part in text[subject.end() :].split(" - ", _MOST_LINES) for cell in _read_field(part, None)]
    return _read_field(text, label)


def _read_field(text: str, label: Kind | None) -> list[tuple[str, Kind]]:
    field, colon, value = text.partition(":")
    if colon and (named := _label(field.strip())):
        text, label = value.strip(), named
    if (aside := _ASIDE.search(text)) and (is_site_wording(aside[1]) or _REFERENCE.fullmatch(aside[1])):
        text = text[: aside.start()]
    if not text:
        return []
    if label == "place" and ":" not in text and _is_name(text) and text[0].isalnum() and not is_site_wording(text):
        # The building's name before a town would be taken for the town.
        place = text if _is_place(text) else split_place(text)[1] or text
        return [(text, "terms")] if _is_terms(text) else [(text if _is_terms(place) else place, "place")]
    if label and (label == "other" or (label in ("title", "company") and colon)):
        return [(text.rstrip("."), label)]
    if kind := _kind_by_shape(text):
        return [(text, kind)]
    return list(_read_names(text, label if label in ("title", "company") else None))


def _kind_by_shape(text: str) -> Kind | None:
    if PATTERNS["rating"].match(text.lower()):
        return "rating"
    if _is_terms(text):
        return "terms"
    if _is_place(text):
        return "place"
    return "site" if is_site_wording(text) else None


def _read_names(text: str, label: Kind | None) -> Iterator[tuple[str, Kind]]:
    low = lowered(text)
    if marked := PATTERNS["marked"].match(low):
        for group, words in marked.groupdict().items():
            if words:
                yield text[slice(*marked.span(group))], "title" if group.startswith("title") else "company"
    elif PATTERNS["button"].match(low) and (low.endswith("s") or not names_an_occupation(text)) and not text.istitle():
        yield text, "site"
    elif (
        (rating := _RATING_AFTER.search(text))
        and _is_name(text)
        and not PATTERNS["counter"].search(low[: rating.start()])
    ):
        yield text[: rating.start()].rstrip(" -"), "name"
        yield rating[0], "rating"
    elif PATTERNS["counter"].search(low) and not _is_title_with_figures(text):
        yield text, "counter"
        # "$21 an hour - Part-time"
        yield from ((part, "terms") for part in text.split(" - ")[1:] if _is_terms(part))
    elif not _is_name(text):
        yield text, "other"
    else:
        yield text, label or "name"


def _is_title_with_figures(text: str) -> bool:
    """ "Driver - $2,000 Bonus"."""
    return "@" not in text and names_an_occupation(re.split(r"[\d$£€]|http", text)[0])


def _is_capitalised(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in FUNCTION_WORDS]
    return 2 * sum(not word.islower() for word in words) >= len(words) > 0


def _is_name(text: str) -> bool:
    words = text.split()
    if len(words) > _LONGEST_NAME or text.endswith((":", "?")):
        return False
    if text.endswith((".", "!")):
        return _is_capitalised(text) and not words[-1].islower()
    return _is_capitalised(text) or len(words) <= _LONGEST_TOWN


def _is_terms(text: str) -> bool:
    words = letter_runs(text.lower())
    return all(map(PATTERNS["terms_word"].fullmatch, words)) and bool(PATTERNS["terms"].search(text.lower()))


def _is_place(text: str) -> bool:
    """A place and nothing else, unlike "Texas Timber" or "Tern Bread, Portland, OR"."""
    if len(text.split()) > _LONGEST_NAME:
        return False
    parts = [part.strip() for part in _PART_BREAK.split(text) if _place_words(part) and not _is_terms(part)]
    if not parts:
        return False
    first, *rest = map(_kind_of_place, parts)
    # "Baker, LA" is a town.
    if names_an_occupation(text) and not (rest == ["state"] and " " not in parts[0] and parts[1][:2].isupper()):
        return False
    if first:
        return all(kind or len(part.split()) <= 2 for kind, part in zip(rest, parts[1:], strict=True))
    if PATTERNS["organisation"].search(parts[0].lower()) and not (rest == ["state"] and len(parts[0].split()) <= 2):
        return False
    if text.endswith(("Metropolitan Area", "Metro Area")) and not rest:
        return True
    if PATTERNS["postcode"].search(text.lower()) or (parts[0].split()[0].isdigit() and any(rest)):
        return True
    *town, last = _place_words(parts[0])
    if not rest:
        # "Parramatta NSW 2150". Two letters alone may end a firm's name.
        return bool(town) and last in gazetteer().state_codes and (len(last) > 2 or text[-1].isdigit())
    # An unlisted town is known by the state or the country after it.
    is_joined = text[text.index(parts[0]) + len(parts[0]) :].startswith(",") and "remote" not in parts[1].lower()
    is_placed = rest[0] in ("state", "country") or (rest == ["", "country"] and len(parts[2]) > 2)
    return is_joined and is_placed and len(town) < _LONGEST_TOWN


def _place_words(text: str) -> list[str]:
    words = letter_runs(text.replace(".", ""))
    return [word for word in words if word.lower() not in _AREA_WORDS or word in gazetteer().state_codes]


def _kind_of_place(part: str) -> str:
    known, words = gazetteer(), _place_words(part)
    if postcode := PATTERNS["postcode"].search(lowered(part)):
        words = _place_words(part[: postcode.start()])
    for key in (name_key(part), name_key(" ".join(words))):
        if key in known.states or " ".join(words) in known.state_codes:
            return "state"
        if key in known.countries or key in known.regions or " ".join(words) in known.country_names:
            return "country"
        if key in known.cities:
            return "city"
    # "Sydney NSW" and "Dallas-Fort Worth".
    halves = [(name_key(" ".join(words[:cut])), " ".join(words[cut:])) for cut in range(1, len(words))]
    areas = (known.cities, known.states, known.countries)
    for left, right in halves:
        if left in known.cities and (right in known.state_codes or any(name_key(right) in area for area in areas)):
            return "city"
    return ""
