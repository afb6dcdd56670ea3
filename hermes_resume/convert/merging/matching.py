"""Which of the set-up's entries and roles a resume's are."""

from collections.abc import Iterable, Sequence

from hermes_resume.convert.merging.past import Past, gist, name_gist
from pool.periods import runs_backwards
from pool.schema.evidence import Entry, Period, Role


def same_entry(theirs: Entry, entries: Iterable[Entry], past: Past) -> Entry | None:
    name = name_gist(theirs.label)
    kin = [entry for entry in entries if entry.is_job == theirs.is_job]
    named = [entry for entry in kin if name_gist(entry.label) == name or entry.id == past.entries.get(name)]
    return max(
        named or [entry for entry in kin if _is_renamed(entry, theirs)],
        key=lambda entry: max(_closeness(ours, role) for ours in entry.roles for role in theirs.roles),
        default=None,
    )


def same_roles(ours: Sequence[Role], theirs: Entry) -> dict[str, Role]:
    """Our role for the id of each of theirs that has one."""
    pairs = [(_closeness(our_role, role), our_role, role.id) for our_role in ours for role in theirs.roles]
    # Best matches first, so that a promotion doesn't take the place of the role before it.
    pairs.sort(key=lambda pair: pair[0], reverse=True)
    twins: dict[str, Role] = {}
    for closeness, our_role, their_id in pairs:
        if (closeness or not theirs.is_job) and their_id not in twins and our_role not in twins.values():
            twins[their_id] = our_role
    return twins


def _is_renamed(ours: Entry, theirs: Entry) -> bool:
    """As "Larkspur" for "Larkspur Freight": the same start, and a shorter name or mostly the same lines."""
    if not any(_start_together(one.period, other.period) for one in ours.roles for other in theirs.roles):
        return False
    shorter, longer = sorted([name_gist(ours.label), name_gist(theirs.label)], key=len)
    lines = _lines(*theirs.roles)
    return f"{longer} ".startswith(f"{shorter} ") or 2 * len(lines & _lines(*ours.roles)) > len(lines)


def _closeness(ours: Role, theirs: Role) -> int:
    """0 for different roles. One title in two separate spells is two roles, unless they share a line."""
    shares_a_line = bool(_lines(ours) & _lines(theirs))
    same_title = gist(ours.title) == gist(theirs.title) and (_overlap(ours.period, theirs.period) or shares_a_line)
    return 4 * same_title + 2 * _start_together(ours.period, theirs.period) + shares_a_line


def _lines(*roles: Role) -> set[str]:
    return {gist(fact.text) for role in roles for fact in role.facts}


def _start_together(one: Period, other: Period) -> bool:
    if not (one.start and other.start):
        return False
    months = {one.start.month, other.start.month} - {None}
    return one.start.year == other.start.year and len(months) < 2


def _overlap(one: Period, other: Period) -> bool:
    spans = Period(start=one.start, end=other.end), Period(start=other.start, end=one.end)
    return not any(map(runs_backwards, spans))
