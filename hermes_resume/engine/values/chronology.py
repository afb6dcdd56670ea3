"""Orders roles by date, and counts years of experience."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from pool.errors import UserError
from pool.periods import parse_period
from pool.schema.evidence import Entry, Month, Period, Role
from pool.schema.inputs import Inputs

_USUAL_MONTHS_OF_STUDY = 48
_MONTHS_AS_NEW_GRADUATE = 24


def roles_newest_first(entry: Entry) -> list[Role]:
    return sorted(entry.roles, key=_order, reverse=True)


def newest_first(entries: Iterable[Entry]) -> list[Entry]:
    """Those with no dates come last, in the order given."""
    return sorted(entries, key=lambda entry: max(map(_order, entry.roles)), reverse=True)


def jobs_newest_first(entries: tuple[Entry, ...]) -> list[Entry]:
    return newest_first(entry for entry in entries if entry.is_job)


@lru_cache(maxsize=1000)
def period_in(dates: str) -> Period:
    """A degree's dates are free text, such as "Expected May 2027". Empty if they can't be read."""
    try:
        return parse_period(re.sub(r"(?i)\bexpected\b:?", "", dates).replace("()", ""))
    except UserError:
        return Period()


def is_ahead(month: Month | None, as_of: date) -> bool:
    return _months(month) > as_of.year * 12 + as_of.month


def is_new_graduate(inputs: Inputs, as_of: date) -> bool:
    """Still studying or lately finished, and with little work outside the years of study."""
    now = as_of.year * 12 + as_of.month
    studying: set[int] = set()
    for period in (period_in(degree.dates) for degree in inputs.degrees):
        if end := now if period.ongoing else _months(period.end):
            has_start = period.start and period.start != period.end
            studying.update(range(_months(period.start) if has_start else end - _USUAL_MONTHS_OF_STUDY, end + 1))
    if now - max(studying, default=0) > _MONTHS_AS_NEW_GRADUATE:
        return False
    working = _months_in((role for entry in inputs.entries if entry.is_job for role in entry.roles), as_of)
    return len(working - studying) <= _MONTHS_AS_NEW_GRADUATE


def years_since(role: Role, as_of: date) -> float | None:
    """None when the role has no dates."""
    if role.period.ongoing:
        return 0.0
    last = role.period.end or role.period.start
    return max(0.0, (as_of.year * 12 + as_of.month - _months(last)) / 12) if last else None


def years_spanned(roles: Iterable[Role], as_of: date) -> float:
    """Roles held at the same time count once."""
    return len(_months_in(roles, as_of)) / 12


def _months_in(roles: Iterable[Role], as_of: date) -> set[int]:
    now = as_of.year * 12 + as_of.month
    months: set[int] = set()
    for role in roles:
        if start := role.period.start:
            end = now if role.period.ongoing else _months(role.period.end or start)
            months.update(range(_months(start), min(end, now) + 1))
    return months


def years_of_experience(inputs: Inputs, as_of: date) -> float | None:
    """The profile's figure, or else the whole years that the jobs span. None if a job has no dates."""
    if inputs.profile.years_of_experience is not None:
        return inputs.profile.years_of_experience
    roles = [role for entry in inputs.entries if entry.is_job for role in entry.roles]
    is_dated = roles and all(role.period.start and (role.period.end or role.period.ongoing) for role in roles)
    return round(years_spanned(roles, as_of)) if is_dated else None


def _order(role: Role) -> tuple[bool, int, int]:
    period = role.period
    last = 0 if period.ongoing else _months(period.end or period.start)
    return period.ongoing, last, _months(period.start)


def _months(month: Month | None) -> int:
    return month.year * 12 + (month.month or 6) if month else 0
