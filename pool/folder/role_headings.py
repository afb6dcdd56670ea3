"""Lines that name a role: "Role 2: Head Baker (2019 – 2022)", "Head Baker: 2019 – 2022"."""

import re
from typing import NamedTuple

from pool.errors import UserError
from pool.periods import parse_period

_MAX_LENGTH = 250
_NUMBERED = re.compile(r"(?:role|position|job|title)(?: #?\d{1,2}\b ?[:.—–-]?| ?:) ?", re.IGNORECASE)
_SEPARATOR = re.compile(r": | ?\(| [—–|·-] |, ")
_DATED = re.compile(r"(?:\b(?:19|20)|['’/])\d\d\b")


class RoleLine(NamedTuple):
    title: str
    dates: str
    is_numbered: bool


def read_role_line(text: str) -> RoleLine:
    numbered = _NUMBERED.match(text)
    text = (text[numbered.end() :] if numbered else text).rstrip(": ")
    for separator in _SEPARATOR.finditer(text if len(text) <= _MAX_LENGTH else ""):
        before, after = text[: separator.start()], text[separator.end() :]
        if _are_dates(dates := after.removesuffix(")") if "(" in separator[0] else after):
            return RoleLine(before, dates, bool(numbered))
        if separator[0] == ": " and _are_dates(before):
            return RoleLine(after, before, bool(numbered))
    return RoleLine(text, "", bool(numbered))


def _are_dates(text: str) -> bool:
    try:
        return parse_period(text).start is not None
    except UserError:
        # Dates that are mistyped still mark a role, and are reported when the role's period is read.
        return bool(_DATED.search(text)) and not re.search(r"[^\W\d]{10}|[:(,]|^(?:[^\W\d]+\W+){2}", text)
