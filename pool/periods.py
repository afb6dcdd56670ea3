"""A period of work or study, read from text such as "Mar 2021 – Present" and written back."""

import re
from datetime import date

from hermes_resume.language.dates import (
    DASHES,
    ONGOING,
    TILL,
    UnclearDateError,
    month_name,
    month_number,
    read_day,
    read_month,
)
from pool.errors import UserError
from pool.schema.base import one_line
from pool.schema.evidence import Month, Period

_MAX_LENGTH = 120
_LONGEST_SHORTHAND_YEARS = 30
_EXAMPLE = 'Write it like "Mar 2021 – Jun 2023", "2015 – 2017" or "Mar 2021 – Present".'

_ONGOING = re.compile(rf"(the )?({ONGOING}|in progress|active)( day)?")
_REMARK = re.compile(r" ?(\([^()]*\)|· .*)$")
_RANGE_MARK = re.compile(rf"-+>?|→|\b{TILL}\b")
_DASHES = str.maketrans(dict.fromkeys(DASHES, "-") | dict.fromkeys("‘’", "'"))


def parse_period(text: str) -> Period:
    """A single date is a period that starts and ends then."""
    plain = _plain(text)
    if not plain:
        return Period()
    period = _period(plain) if len(plain) <= _MAX_LENGTH else None
    if period is None:
        raise UserError(f'"{text[:_MAX_LENGTH]}" can\'t be read as dates. {_EXAMPLE}')
    if runs_backwards(period):
        raise UserError(f'"{text}" ends before it starts. Put the earlier date first.')
    return period


def refuse_month_or_years(text: str) -> None:
    """Where a whole period is expected, "2009-11" is November 2009 to some and 2009 to 2011 to others."""
    found = re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])", _plain(text))
    if found and 0 < (last := 2000 + int(found[2])) - int(found[1]) <= _LONGEST_SHORTHAND_YEARS:
        month = format_month(Month(year=int(found[1]), month=int(found[2])))
        raise UserError(f'"{text}" could be one month or several years. Write "{month}" or "{found[1]} – {last}".')


def parse_day(text: str) -> date | None:
    """The day that the text names, or None if it names no single day. UserError for "01/02/2024"."""
    try:
        return read_day(_plain(text))
    except UnclearDateError as error:
        raise UserError(str(error)) from error


def format_period(period: Period) -> str:
    last = "Present" if period.ongoing else format_month(period.end)
    return " – ".join(dict.fromkeys(part for part in (format_month(period.start), last) if part))


def format_month(month: Month | None) -> str:
    if month is None:
        return ""
    return f"{month_name(month.month)[:3]} {month.year}" if month.month else str(month.year)


def runs_backwards(period: Period) -> bool:
    start, end = period.start, period.end
    return start is not None and end is not None and (end.year, end.month or 12) < (start.year, start.month or 1)


def _plain(text: str) -> str:
    plain = one_line(text).casefold().translate(_DASHES)
    return _REMARK.sub("", plain).strip(" .,").removeprefix("from ")


def _period(text: str) -> Period | None:
    if _ONGOING.fullmatch(text):
        return Period(ongoing=True)
    if open_ended := re.fullmatch(r"since (.+)|(.+) onwards?", text):
        return _range(open_ended[1] or open_ended[2], "")
    if re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])(-\d\d)?", text) and _month(text):
        return Period(start=_month(text), end=_month(text))
    # A hyphen also stands inside dates ("2019-03 - 2020-05"), so the surest marks are tried first.
    for mark in sorted(_RANGE_MARK.finditer(text), key=lambda mark: text[mark.start() - 1] != " "):
        if period := _range(text[: mark.start()].strip(), text[mark.end() :].strip()):
            return period
    month = _month(text)
    return Period(start=month, end=month) if month else None


def _range(first: str, last: str) -> Period | None:
    start = _month(first)
    if not last or _ONGOING.fullmatch(last):
        return Period(start=start, ongoing=True) if start else None
    if start and start.month is None and re.fullmatch(r"\d\d", last):
        last = str(start.year + (int(last) - start.year) % 100)
    end = _month(last)
    if end and end.month and (number := month_number(first.rstrip("."))):
        start = Month(year=end.year, month=number)
    return Period(start=start, end=end) if start and end else None


def _month(text: str) -> Month | None:
    try:
        found = read_month(text)
    except UnclearDateError as error:
        raise UserError(str(error)) from error
    return Month(year=found.year, month=found.month) if found else None
