"""The heading of a job or a degree, cut into its dates, its place and the names that remain."""

import re
from dataclasses import dataclass, field
from functools import cache

import pycountry

from hermes_resume.convert.dates import take_dates
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.words import is_listed, mentions
from hermes_resume.engine.vocabulary.places.gazetteer import gazetteer, name_key
from hermes_resume.language.dates import DURATION
from hermes_resume.language.words import words_of

_DIVIDER = re.compile(r"\t|[|·•∙⋅◆]| // ")
_JOINT = re.compile(r"(, (?![^()]{0,60}\))| [-–—/]{1,2} |—)")
_BRACKETED = re.compile(r"(.*)\(([^()]{1,60})\)")
_LABEL = re.compile(
    r"(?:(?:company|employer|client|organi[sz]ation)(?: name)?|"
    r"(?:job )?title|position(?: held)?|role|designation|dates?(?: employed)?|duration|period):",
    re.I,
)
_PLACE_LABEL = re.compile(r"(?:location|city|country):", re.IGNORECASE)
# As LinkedIn names them.
_METRO_AREA = re.compile(r"Greater [\w .-]{3,40} (?:Area|Region)|[\w .-]{3,40} (?:(?:Bay|Metro\w*) Area|Metroplex)")
EDGES = " ,;:-–—/"


@dataclass
class Pieces:
    dates: str = ""
    place: str = ""
    employment: str = ""
    # For each line that has any, the parts that stand apart in it.
    rows: list[list[str]] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)


def cut(lines: list[SourceLine]) -> Pieces:
    pieces = Pieces()
    for line in lines:
        text = line.text
        if not pieces.dates:
            pieces.dates, text = take_dates(text)
        parts = [half for part in parts_of(text) for half in _cut_after_place(part)]
        row = [name for part in parts if (name := _file_away(part, pieces))]
        if row:
            pieces.rows.append(row)
    return pieces


def parts_of(text: str) -> list[str]:
    return [part for found in _DIVIDER.split(text) if (part := found.strip(EDGES))]


def has_heading_label(text: str) -> bool:
    return bool(_LABEL.match(text) or _PLACE_LABEL.match(text))


def take_place(text: str) -> tuple[str, str]:
    """The place that ends the text, and what stands before it."""
    if (bracketed := _BRACKETED.fullmatch(text)) and is_place(bracketed[2]):
        place, before = take_place(bracketed[1].strip())
        return (f"{place} ({bracketed[2]})", before) if place else (bracketed[2], before)
    tokens = _JOINT.split(text)
    start = len(tokens) + 1
    if len(tokens) > 4 and tokens[-2] == ", " and tokens[-1] in _provinces() and _could_be_town(tokens[-3]):
        before = "".join(tokens[:-4])
        if not mentions(before, "titles") and not _is_known_place(tokens[-1]):
            return "".join(tokens[-3:]), before
    while start >= 2 and _is_known_place(tokens[start - 2]):
        is_town = _is_town(tokens[start - 2]) and start <= len(tokens)
        start -= 2
        if is_town:
            break
    if start > len(tokens):
        return "", text
    follows_town = start >= 2 and tokens[start - 1] == ", " and _could_be_town(tokens[start - 2])
    if follows_town and not _is_town(tokens[start]):
        start -= 2
    return "".join(tokens[start:]), "".join(tokens[:start]).strip(EDGES)


def is_place(text: str) -> bool:
    place, before = take_place(text)
    return bool(place) and not before


def take_back_name(pieces: Pieces) -> list[str]:
    """With no other employer in sight, the unknown "town" of "Engineer, Quillon, Sweden" is the employer."""
    name, _, area = pieces.place.partition(", ")
    if _is_known_place(name) or not (name_key(area) in gazetteer().countries or area in {"UK", "US", "USA"}):
        return []
    pieces.place = area
    return [name]


def _cut_after_place(part: str) -> list[str]:
    """A place may stand between two names, as in "Acme, Salem, OR — Cook"."""
    for dash in re.finditer(r" [-–—] |—", part):
        before, after = part[: dash.start()], part[dash.end() :]
        if take_place(before)[0] and not is_place(after):
            return [before, after]
    for comma in re.finditer(r"(?<=, [A-Z]{2}), ", part):
        before, after = part[: comma.start()], part[comma.end() :]
        if all(take_place(before)) and not is_place(after):
            return [before, after]
    return [part]


def _file_away(part: str, pieces: Pieces) -> str:
    """Keeps what the part says of the place and the terms, and returns the rest."""
    if label := _PLACE_LABEL.match(part):
        pieces.place = ", ".join(filter(None, [pieces.place, part[label.end() :].strip()]))
        return ""
    part = part[label.end() :].strip() if (label := _LABEL.match(part)) else part
    if DURATION.fullmatch(part):
        pieces.spare.append(part)
        return ""
    if is_listed(part, "employment") and not mentions(part, "self_employed"):
        pieces.employment = part.strip("()")
        return ""
    place, before = take_place(part)
    if place and pieces.place and not before and not is_listed(place, "workplaces"):
        # Of two places the first was a name, as an employer may be called after a town.
        pieces.rows.append([pieces.place])
        pieces.place = ""
    pieces.place = ", ".join(filter(None, [pieces.place, place]))
    return before


@cache
def _provinces() -> frozenset[str]:
    return frozenset(province.name for province in pycountry.subdivisions)


def _is_town(text: str) -> bool:
    return name_key(text) in gazetteer().cities or is_listed(text, "workplaces")


def _is_known_place(text: str) -> bool:
    if _METRO_AREA.fullmatch(text.strip()):
        return True
    known, text = gazetteer(), re.sub(r" \d{5}(-\d{4})?$| Area$", "", text.strip())
    key = name_key(text)
    # "ST" is the state in most templates.
    if text.replace(".", "") in known.state_codes or text in {"ST", "State", "UK", "US", "USA", "UAE"}:
        return True
    if any(is_listed(word, "workplaces") for word in text.split()[:1]) and not mentions(text, "titles"):
        return len(text.split()) == 1 or _is_known_place(text.partition(" ")[2])
    is_named = key in known.countries or key in known.states or key in known.cities
    return is_named and len(key) > 2 and not any(map(str.isdigit, text))


def _could_be_town(text: str) -> bool:
    is_name = any(mentions(text, listed) for listed in ("titles", "organisations", "legal_forms", "schools", "degrees"))
    return 0 < len(words_of(text)) <= 3 and text[0].isupper() and not is_name
