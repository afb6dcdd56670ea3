"""A resume's certificates. One that has lapsed or isn't earned yet must never come out as simply held."""

import re
from collections.abc import Iterable
from datetime import date

from hermes_resume.convert.dates import period_of, take_dates
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pieces import parts_of
from hermes_resume.language.dates import find_dates
from pool.folder.markup import split_list
from pool.periods import parse_day
from pool.schema.profile import Certification

_LONGEST_LINE = 250
_SAYS_NOTHING = re.compile(
    r"\b(?:no expir\w+(?: date)?|(?:does not|doesn['’]t|never) expires?|issued by)\b:?"
    r"|\b(?:issued|earned|obtained)(?: on| in)?:?(?= (?:\w+\.? )?\d)",
    re.IGNORECASE,
)
_STANDING = re.compile(
    r"\b(?:(?P<ends>expir(?:e[sd]?|y|ation|ing)(?: date)?|exp|valid (?:until|through|thru|to)|lapsed)"
    r"|inactive|expected|anticipated|in progress|pending|scheduled)\b[.:]*(?: (?:on|in|for)\b)?",
    re.IGNORECASE,
)
_EMPTIED_BRACKETS = re.compile(r"[(\[][\s,;]*[)\]]")
# A dash before a level is part of the name, as in "Solutions Architect – Associate".
_LEVEL = r"Associate|Professional|Specialty|Expert|Foundational|Fundamentals|Advanced|Level \w+"
_DASH_BEFORE_ISSUER = re.compile(rf" [-–—] (?!(?:{_LEVEL})\s*(?:$|[-–—,(]))")


def read_certifications(lines: Iterable[SourceLine]) -> list[Certification]:
    found: list[Certification] = []
    opening: SourceLine | None = None
    lines = [part for line in filter(is_readable, lines) for part in _each_listed(line)]
    is_paired = _come_in_pairs(lines)
    for line in lines:
        standing, expires, rest = _take_standing(_SAYS_NOTHING.sub("\t", line.text))
        dates, names = take_dates(rest)[0], _names(rest)
        if names and opening and not found[-1].issuer and (is_paired or _is_lesser(line, opening)):
            found[-1] = found[-1].model_copy(update={"issuer": ", ".join(names)})
        elif names:
            found.append(Certification(name=names[0], issuer=", ".join(names[1:])))
            opening = line
        # A line that holds dates alone is about the certificate above it.
        if not found or not (standing or dates):
            continue
        if expires := expires or (None if standing else _end_of_term(dates)):
            found[-1] = found[-1].model_copy(update={"expires": expires})
        else:
            found[-1] = found[-1].model_copy(update={"name": f"{found[-1].name[:_LONGEST_LINE]} ({standing or dates})"})
    return found


def is_readable(line: SourceLine) -> bool:
    return len(line.text) <= _LONGEST_LINE


def _each_listed(line: SourceLine) -> list[SourceLine]:
    """Up to three parts may be a name, an issuer and a place. More are a list."""
    parts = split_list(line.text)
    return [SourceLine(part, bullet=True) for part in parts] if len(parts) > 3 and not find_dates(line.text) else [line]


def _come_in_pairs(lines: list[SourceLine]) -> bool:
    """Whether every date comes with exactly two named lines, which are then a certificate and its issuer."""
    shapes = [(bool(_names(line.text)), bool(find_dates(line.text))) for line in lines]
    dated = sum(has_dates for _, has_dates in shapes)
    is_regular = dated > 1 and shapes == shapes[: len(shapes) // dated] * dated
    return is_regular and sum(named for named, _ in shapes) == 2 * dated and not any(line.bullet for line in lines)


def _is_lesser(line: SourceLine, opening: SourceLine) -> bool:
    """An issuer stands under its certificate, in smaller or lighter type."""
    return not line.bullet and (line.size < opening.size or bool(opening.bold and not line.bold))


def _end_of_term(dates: str) -> date | None:
    """A licence's "2019-2024" is its term. A shorter span is more likely the course that led to it."""
    period = period_of(dates)
    if not (period.start and period.end) or period.end.year - period.start.year < 2:
        return None
    return period.end.last_day


def _names(text: str) -> list[str]:
    names = parts_of(_EMPTIED_BRACKETS.sub("", take_dates(text)[1]))
    return _DASH_BEFORE_ISSUER.split(names[0]) if len(names) == 1 else names


def _take_standing(line: str) -> tuple[str, date | None, str]:
    """Words such as "expired 2020", the last day if they name at least its month, and the line without them."""
    if not (words := _STANDING.search(line)):
        return "", None, line
    after = line[words.end() :].lstrip()
    dates = found[0] if (found := find_dates(after)) and found.start() == 0 else ""
    if not dates and after[:1].isalpha():
        # Part of a name, as in "Scheduled Waste Handling".
        return "", None, line
    rest = f"{line[: words.start()]}\t{after[len(dates) :]}"
    standing = f"{words[0]} {dates}".strip()
    if words["ends"] and dates.isdigit() and words["ends"].lower() not in {"expired", "lapsed"}:
        return standing, date(int(dates), 12, 31), rest
    return standing, _last_day(dates) if words["ends"] else None, rest


def _last_day(dates: str) -> date | None:
    start = period_of(dates).start
    if start is None or start.month is None:
        return None
    return parse_day(dates) or start.last_day
