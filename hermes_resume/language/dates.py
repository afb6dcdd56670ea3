"""Dates as people write them: finding them among other words, and reading one.

No general date parser serves, since those read "Jun '18" as the 18th of June.
"""

import re
from datetime import date
from typing import NamedTuple

# Not calendar.month_name, which follows the machine's locale.
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_CENTURY_PIVOT = 50
_FILLERS = {"of", "st", "nd", "rd", "th"}

DASHES = "‐‑‒–—―−"
TILL = r"(?:to|until|till|through|thru)"
ONGOING = r"present|current(?:ly)?|now|today|on-?going|date"
_SEASON = r"spring|summer|fall|autumn|winter|q[1-4]"
_PART_OF_YEAR = re.compile(rf"{_SEASON}|early|mid|late|h[12]")
_MONTH = rf"(?:{'|'.join(f'{name[:3]}(?:{name[3:]})?' for name in _MONTHS)}|sept|{_SEASON})\.?"
# Templates leave "20XX" where a year goes.
_YEAR = r"(?:19|20)(?:\d\d|xx|yy)"
_DATE = (
    rf"(?:{_MONTH}(?: \d\d?(?:st|nd|rd|th)?,)?[ ,/-]{{0,2}}(?:{_YEAR}|['’]\d\d)"
    rf"|(?:\d\d?[/.]){{1,2}}{_YEAR}|(?:\d\d?-\d\d?|\d\d)-{_YEAR}"
    rf"|{_YEAR}[-/.](?:0[1-9]|1[0-2])(?:[-/.][0-3]\d(?![\d/.]))?(?!\d)|{_YEAR})"
)
_DAY = rf"\d\d?(?:st|nd|rd|th)?[ /-](?={_MONTH})"
# The 2 of "Analyst 2 June 2019" is no day.
_START = rf"(?:from )?(?:(?<![a-z] ){_DAY}|\d\d?[/-](?={_MONTH}))?(?:{_DATE}|{_MONTH})"
_SEASONS = rf"(?:summer|winter)s? {_YEAR}(?:(?:,? and|,| &) (?:summer |winter )?{_YEAR}){{1,9}}"
_TO = rf"\s?(?:[-{DASHES}→~]{{1,2}}(?: ?{TILL})?|{TILL})\s?"
_END = rf"(?:(?:{_DAY})?{_DATE}|{ONGOING})"
_WITH_SHORT_YEAR = r"(?:\d\d?[/.]\d\d?[/.]|\d\d/)\d\d"
_RANGE = re.compile(
    rf"(?<![\w$/])(?:{_START}{_TO}{_END}|{_SEASONS}|{_YEAR}[-–]\d\d|since {_DATE}"
    rf"|{_WITH_SHORT_YEAR}{_TO}(?:{_WITH_SHORT_YEAR}|present|current))(?![\w%])",
    re.IGNORECASE,
)
_SINGLE = re.compile(rf"(?<![\w$/.-])(?:expected:? )?{_DATE}(?: ?[-–—]$)?(?![\w%+/])", re.IGNORECASE)
DURATION = re.compile(r"\(?\b(?:\d\d? (?:years?|yrs?)(?: \d\d? (?:months?|mos?))?|\d\d? (?:months?|mos?))\b\)?")


class UnclearDateError(ValueError):
    """The date can be read in two ways. The message tells its writer how to make it plain."""


class YearAndMonth(NamedTuple):
    year: int
    month: int | None


def find_range(text: str) -> re.Match[str] | None:
    return _RANGE.search(text)


def find_dates(text: str) -> re.Match[str] | None:
    return _RANGE.search(text) or _SINGLE.search(text)


def read_month(text: str) -> YearAndMonth | None:
    """Of one date in lower case."""
    match words := _date_words(text):
        case [year]:
            return _checked(_year(year), None)
        case [part, year] if _PART_OF_YEAR.fullmatch(part):
            return _checked(_year(year), None)
        case [month, year] if _year(year) and _month_or_digits(month):
            return _checked(_year(year), _month_or_digits(month))
        case [year, month] if _year(year) and _month_or_digits(month):
            return _checked(_year(year), _month_or_digits(month))
        case [month, number] if _month_or_digits(month) and re.fullmatch(r"\d\d", number):
            raise UnclearDateError(
                f'"{text}" could be a month and a year, or a month and a day. Write the year in full.'
            )
    parts = _day_parts(words)
    return _checked(parts[0], parts[1]) if parts else None


def read_day(text: str) -> date | None:
    """Of one date in lower case. None if it names no single day."""
    parts = _day_parts(_date_words(text))
    try:
        return date(*parts) if parts else None
    except ValueError:
        return None


def month_name(number: int) -> str:
    return _MONTHS[number - 1].title()


def month_number(word: str) -> int | None:
    return next((n for n, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)), None)


def _date_words(text: str) -> list[str]:
    return [word for word in re.findall(r"'?\d+|[qh][1-4]\b|[^\W\d]+", text) if word not in _FILLERS]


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
        raise UnclearDateError(f'"{"/".join(words)}" could have the day or the month first. Write the month by name.')
    return next(iter(readings), None)


def _checked(year: int | None, month: int | None) -> YearAndMonth | None:
    return YearAndMonth(year, month) if year else None


def _year(word: str) -> int | None:
    if re.fullmatch(r"'\d\d", word):
        return int(word[1:]) + (2000 if int(word[1:]) < _CENTURY_PIVOT else 1900)
    return int(word) if re.fullmatch(r"(19|20)\d\d|2100", word) else None


def _month_or_digits(word: str) -> int | None:
    return int(word) if re.fullmatch(r"0?[1-9]|1[0-2]", word) else month_number(word)
