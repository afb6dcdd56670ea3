"""Which role is newer, and by how much."""

from datetime import date

from pool.schema.evidence import Entry, Month, Role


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


def _order(role: Role) -> tuple[bool, int, int]:
    period = role.period
    last = 0 if period.ongoing else _months(period.end or period.start)
    return period.ongoing, last, _months(period.start)


def _months(month: Month | None) -> int:
    return month.year * 12 + (month.month or 6) if month else 0
