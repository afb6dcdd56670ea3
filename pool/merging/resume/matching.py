"""Finds the set-up's entry and role for each of a resume's."""

from collections.abc import Iterable, Sequence

from pool.merging.resume.pairing import best_pairs
from pool.merging.resume.past import Past, entry_gist, gist, name_gist
from pool.periods import runs_backwards
from pool.schema.evidence import Entry, Period, Role

_TITLE = 4


def same_entry(theirs: Entry, entries: Iterable[Entry], past: Past) -> Entry | None:
    def closeness(entry: Entry) -> int:
        return max(_closeness(ours, role) for ours in entry.roles for role in theirs.roles)

    def is_named(entry: Entry) -> bool:
        if entry_gist(entry) == entry_gist(theirs) or entry.id == past.entries.get(entry_gist(theirs)):
            return theirs.type != "career_break" or closeness(entry) > 0
        # One resume's job is another's "earlier career" or volunteering.
        return bool(theirs.label) and name_gist(entry.label) == name_gist(theirs.label) and closeness(entry) >= _TITLE

    entries = list(entries)
    kin = [entry for entry in entries if entry.section.name == theirs.section.name and entry.label and theirs.label]
    named = list(filter(is_named, entries))
    return max(named or [entry for entry in kin if _is_renamed(entry, theirs)], key=closeness, default=None)


def same_roles(ours: Sequence[Role], theirs: Entry) -> dict[str, Role]:
    """Maps the id of each of the resume's roles to the same role in the set-up, where there is one."""

    def closeness(our_role: Role, role: Role) -> int:
        if theirs.type == "education":
            ends = [one.period.end and one.period.end.year for one in (our_role, role)]
            is_same = gist(our_role.title) == gist(role.title) or not (our_role.title and role.title)
            return _closeness(our_role, role) + is_same + bool(ends[0] and ends[0] == ends[1])
        return _closeness(our_role, role) + (not theirs.section.has_company)

    return best_pairs((closeness(our_role, role), role.id, our_role) for our_role in ours for role in theirs.roles)


def starts_after(later: Period, earlier: Period) -> bool:
    return runs_backwards(Period(start=later.start, end=earlier.start))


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
    if not same_title and starts_after(theirs.period, ours.period):
        # A promotion, even if it carries a line over.
        return 0
    return _TITLE * same_title + 2 * _start_together(ours.period, theirs.period) + shares_a_line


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
