"""Which role is newer, and by how much."""

from collections.abc import Iterable
from datetime import date

from pool.schema.evidence import Entry, Month, Role
from pool.schema.inputs import Inputs


def roles_newest_first(entry: Entry) -> list[Role]:
    return sorted(entry.roles, key=_order, reverse=True)


def jobs_newest_first(entries: tuple[Entry, ...]) -> list[Entry]:
    jobs = (entry for entry in entries if entry.is_job)
    return sorted(jobs, key=lambda entry: max(map(_order, entry.roles)), reverse=True)


def years_since(role: Role, as_of: date) -> float | None:
    """None when the role has no dates."""
    if role.period.ongoing:
        return 0.0
    last = role.period.end or role.period.start
    return max(0.0, (as_of.year * 12 + as_of.month - _months(last)) / 12) if last else None


def years_spanned(roles: Iterable[Role], as_of: date) -> float:
    """Roles held at the same time count once."""
    now = as_of.year * 12 + as_of.month
    months: set[int] = set()
    for role in roles:
        if start := role.period.start:
            end = now if role.period.ongoing else _months(role.period.end or start)
            months.update(range(_months(start), min(end, now) + 1))
    return len(months) / 12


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
