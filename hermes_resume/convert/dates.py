"""A resume's dates: taken out of a line, and read in the order of day and month that the whole document uses."""

import re

from hermes_resume.language.dates import TILL, find_dates
from pool.errors import UserError
from pool.periods import parse_period
from pool.schema.evidence import Period

_ODD_TO = re.compile(rf"[-–—~] ?{TILL}|~", re.IGNORECASE)
_NUMBERED_DAY = re.compile(r"(?<![\d/.])(\d\d?)([/.-])(\d\d?)\2((?:19|20)\d\d)\b")


def take_dates(text: str) -> tuple[str, str]:
    """The dates, and the text with a tab where they stood."""
    if not (found := find_dates(text)):
        return "", text
    before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        before, after = before[:-1], after[1:]
    return found[0], f"{before}\t{after}"


def day_comes_first(document: str) -> bool | None:
    """One date such as 28/02/2019 settles the order for a whole document. None if nothing does."""
    days = [(int(first), int(second)) for first, _, second, _ in _NUMBERED_DAY.findall(document)]
    day_first = any(first > 12 >= second for first, second in days) or "europass" in document.casefold()
    month_first = any(second > 12 >= first for first, second in days)
    return day_first if day_first != month_first else None


def has_unclear_day(dates: str, day_first: bool | None) -> bool:
    return any(_month_in(day, day_first) is None for day in _NUMBERED_DAY.finditer(dates))


def without_days(dates: str, day_first: bool | None) -> str:
    """Writes "01/03/2019" as "3/2019". Where its order is unknown, only the year is sure."""
    return _NUMBERED_DAY.sub(lambda day: f"{month}/{day[4]}" if (month := _month_in(day, day_first)) else day[4], dates)


def _month_in(day: re.Match[str], day_first: bool | None) -> int | None:
    first, second = int(day[1]), int(day[3])
    if first == second or max(first, second) > 12:
        return min(first, second)
    if day_first is None:
        return None
    return second if day_first else first


def period_of(dates: str, day_first: bool | None = None) -> Period:
    """Empty if the dates are ambiguous or no dates at all."""
    try:
        return parse_period(_ODD_TO.sub(" - ", without_days(dates, day_first)))
    except UserError:
        return Period()
