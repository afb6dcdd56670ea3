"""Dates, found among other words."""

import re

from pool.errors import UserError
from pool.periods import parse_period
from pool.schema.evidence import Period

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?|spring|summer|fall|autumn|winter|q[1-4])\.?"
)
# Templates leave "20XX" where a year goes.
_YEAR = r"(?:19|20)(?:\d\d|xx|yy)"
_DATE = (
    rf"(?:{_MONTH}(?: \d\d?,)?[ ,/-]{{0,2}}(?:{_YEAR}|['’]\d\d)|(?:\d\d?[/.]){{1,2}}{_YEAR}|\d\d-{_YEAR}"
    rf"|{_YEAR}[-/.](?:0[1-9]|1[0-2])(?!\d)|{_YEAR})"
)
_DAY = rf"\d\d?(?:st|nd|rd|th)? (?={_MONTH})"
# The 2 of "Analyst 2 June 2019" is no day.
_START = rf"(?:from )?(?:(?<![a-z] ){_DAY})?(?:{_DATE}|{_MONTH})"
_SEASONS = rf"(?:summer|winter)s? {_YEAR}(?:(?:,? and|,| &) (?:summer |winter )?{_YEAR}){{1,9}}"
_TILL = r"(?:to|until|till|through|thru)"
_TO = rf"\s?(?:[-‐‑‒–—―−→~]{{1,2}}(?: ?{_TILL})?|{_TILL})\s?"
_END = rf"(?:(?:{_DAY})?{_DATE}|present|current(?:ly)?|now|today|ongoing|date)"
_RANGE = re.compile(
    rf"(?<![\w$/])(?:{_START}{_TO}{_END}|{_SEASONS}|{_YEAR}[-–]\d\d|since {_DATE}"
    rf"|\d\d/\d\d{_TO}(?:\d\d/\d\d|present|current))(?![\w%])",
    re.IGNORECASE,
)
_SINGLE = re.compile(rf"(?<![\w$/.-])(?:expected:? )?{_DATE}(?: ?[-–—]$)?(?![\w%+/])", re.IGNORECASE)
_ODD_TO = re.compile(rf"[-–—~] ?{_TILL}|~", re.IGNORECASE)
DURATION = re.compile(r"\(?\b(?:\d\d? (?:years?|yrs?)(?: \d\d? (?:months?|mos?))?|\d\d? (?:months?|mos?))\b\)?")


def find_range(text: str) -> re.Match[str] | None:
    return _RANGE.search(text)


def find_dates(text: str) -> re.Match[str] | None:
    return _RANGE.search(text) or _SINGLE.search(text)


def take_dates(text: str) -> tuple[str, str]:
    """The dates, and the text with a tab where they stood."""
    if not (found := find_dates(text)):
        return "", text
    before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        before, after = before[:-1], after[1:]
    return found[0], f"{before}\t{after}"


def period_of(dates: str) -> Period:
    """Empty if the dates are ambiguous or no dates at all."""
    try:
        return parse_period(_ODD_TO.sub(" - ", dates))
    except UserError:
        return Period()
