"""Months and years as people write them. General date parsers read "Jun '18" as the 18th of June."""

import re
from datetime import date

from pool.errors import UserError
from pool.schema.base import one_line
from pool.schema.evidence import Month, Period

# Not calendar.month_name, which follows the machine's locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MAX_LENGTH = 120
_CENTURY_PIVOT = 50
_LONGEST_SHORTHAND_YEARS = 30
_EXAMPLE = 'Write it like "Mar 2021 – Jun 2023", "2015 – 2017" or "Mar 2021 – Present".'

_ONGOING = re.compile(r"(the )?(present|current(ly)?|now|today|date|on-?going|in progress|active)( day)?")
_PART_OF_YEAR = re.compile(r"spring|summer|autumn|fall|winter|early|mid|late|q[1-4]|h[12]")
_REMARK = re.compile(r" ?(\([^()]*\)|· .*)$")
_RANGE_MARK = re.compile(r"-+>?|→|\b(?:to|through|thru|until|till)\b")
_FILLERS = {"of", "st", "nd", "rd", "th"}
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("‘’", "'"))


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
    parts = _day_parts(_words(_plain(text)))
    try:
        return date(*parts) if parts else None
    except ValueError:
        return None


def format_period(period: Period) -> str:
    last = "Present" if period.ongoing else format_month(period.end)
    return " – ".join(dict.fromkeys(part for part in (format_month(period.start), last) if part))


def month_name(number: int) -> str:
    return _MONTHS[number - 1].title()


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
    if end and end.month and (number := _month_number(first.rstrip("."))):
        start = Month(year=end.year, month=number)
    return Period(start=start, end=end) if start and end else None


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"'?\d+|[qh][1-4]\b|[^\W\d]+", text) if word not in _FILLERS]


def _month(text: str) -> Month | None:
    match words := _words(text):
        case [year]:
            return _checked(_year(year), None)
        case [part, year] if _PART_OF_YEAR.fullmatch(part):
            return _checked(_year(year), None)
        case [month, year] if _year(year) and _month_or_digits(month):
            return _checked(_year(year), _month_or_digits(month))
        case [year, month] if _year(year) and _month_or_digits(month):
            return _checked(_year(year), _month_or_digits(month))
        case [month, number] if _month_or_digits(month) and re.fullmatch(r"\d\d", number):
            raise UserError(f'"{text}" could be a month and a year, or a month and a day. Write the year in full.')
    parts = _day_parts(words)
    return _checked(parts[0], parts[1]) if parts else None


def _day_parts(words: list[str]) -> tuple[int, int, int] | None:
    if len(words) != 3 or not (year := _year(words[0]) or _year(words[2])):
        return None
    orders = [words[1:]] if _year(words[0]) else [words[:2], words[1::-1]]
    readings = {
        (year, number, int(day))
        for month, day in orders
        if (number := _month_or_digits(month)) and re.fullmatch(r"0?[1-9]|[12]\d|3[01]", day)
    }
    if len(readings) > 1:
        raise UserError(f'"{"/".join(words)}" could have the day or the month first. Write the month by name.')
    return next(iter(readings), None)


def _checked(year: int | None, month: int | None) -> Month | None:
    return Month(year=year, month=month) if year else None


def _year(word: str) -> int | None:
    if re.fullmatch(r"'\d\d", word):
        return int(word[1:]) + (2000 if int(word[1:]) < _CENTURY_PIVOT else 1900)
    return int(word) if re.fullmatch(r"(19|20)\d\d|2100", word) else None


def _month_or_digits(word: str) -> int | None:
    return int(word) if re.fullmatch(r"0?[1-9]|1[0-2]", word) else _month_number(word)


def _month_number(word: str) -> int | None:
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)), None)
