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
_TO = r"\s?(?:[-‐‑‒–—―−→]{1,2}|to|until|through)\s?"
_END = rf"(?:{_DATE}|present|current(?:ly)?|now|today|ongoing|date)"
_RANGE = re.compile(
    rf"(?<![\w$/])(?:(?:from )?(?:{_DATE}|{_MONTH}){_TO}{_END}|{_YEAR}[-–]\d\d|since {_DATE}"
    rf"|\d\d/\d\d{_TO}(?:\d\d/\d\d|present|current))(?![\w%])",
    re.IGNORECASE,
)
_SINGLE = re.compile(rf"(?<![\w$/.-])(?:expected:? )?{_DATE}(?: ?[-–—]$)?(?![\w%+/])", re.IGNORECASE)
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
        return parse_period(dates)
    except UserError:
        return Period()
