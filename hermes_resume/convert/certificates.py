"""A resume's certificates. One that has lapsed or isn't earned yet must never come out as simply held."""

import calendar
import re
from collections.abc import Iterable
from datetime import date

from hermes_resume.convert.dates import find_dates, period_of, take_dates
from hermes_resume.convert.lines import Line
from hermes_resume.convert.pieces import parts_of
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


def read_certifications(lines: Iterable[Line]) -> list[Certification]:
    found: list[Certification] = []
    for line in (line.text for line in lines if len(line.text) <= _LONGEST_LINE):
        standing, expires, rest = _take_standing(_SAYS_NOTHING.sub("\t", line))
        if names := _names(rest):
            found.append(Certification(name=names[0], issuer="".join(names[1:2])))
        # A line that holds dates alone is about the certificate above it.
        if found and standing:
            change = {"expires": expires} if expires else {"name": f"{found[-1].name[:_LONGEST_LINE]} ({standing})"}
            found[-1] = found[-1].model_copy(update=change)
    return found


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
    return f"{words[0]} {dates}".strip(), _last_day(dates) if words["ends"] else None, rest


def _last_day(dates: str) -> date | None:
    start = period_of(dates).start
    if start is None or start.month is None:
        return None
    return parse_day(dates) or date(start.year, start.month, calendar.monthrange(start.year, start.month)[1])
