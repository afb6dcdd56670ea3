"""Edits made on an older revision, carried over to the current one."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from pool.changes import Change, describe
from pool.edits import AddItem, AddToProfile, Edit, MoveItem, RemoveFromProfile, RemoveItem, SetProfile, edits_between
from pool.edits.draft import PARENT_TYPES, Draft
from pool.edits.operations import NoChangeError, StaleEditError, carry_out
from pool.edits.slots import FieldSlot, ItemSlot, Slot
from pool.schema.inputs import Inputs


class Clash(NamedTuple):
    """One value that both sides changed. In each change, `before` is theirs and `after` is yours."""

    # A digest of both values, so that a choice doesn't carry over to a value that the person hasn't seen.
    key: str
    changes: tuple[Change, ...]

    @property
    def theirs(self) -> str:
        return "\n".join(change.before for change in self.changes if change.before)

    @property
    def yours(self) -> str:
        return "\n".join(change.after for change in self.changes if change.after)


class Merge(NamedTuple):
    edits: tuple[Edit, ...]
    clashes: tuple[Clash, ...]


def merge(base: Inputs, yours: Inputs, current: Inputs, keep_yours: Mapping[str, bool]) -> Merge:
    """The edits from `base` to `yours`, bound to `current`. A clash keeps their value unless `keep_yours` says so."""
    draft, goal = Draft(current), Draft(yours)
    edits: list[Edit] = []
    clashes: dict[str, Clash] = {}
    for edit in list(_with_contested_lists_whole(edits_between(base, yours), Draft(base), goal, draft)):
        try:
            with suppress(NoChangeError):
                edits.append(carry_out(edit, draft))
        except StaleEditError as error:
            override = _override(edit, error.slot, draft, goal)
            if clash := _clash(override, draft):
                clashes[clash.key] = clash
                if keep_yours.get(clash.key):
                    edits += [carry_out(step, draft) for step in override]
    return Merge(tuple(edits), tuple(clashes.values()))


def _with_contested_lists_whole(edits: Sequence[Edit], base: Draft, yours: Draft, theirs: Draft) -> Iterator[Edit]:
    """Rewriting a member removes it and adds another, so two rewrites of one would otherwise merge into two members."""
    contested: set[str] = set()
    for field in dict.fromkeys(edit.field for edit in edits if isinstance(edit, RemoveFromProfile)):
        slot = FieldSlot.named("profile", "", field)
        old, mine, other = (slot.read(side) or [] for side in (base, yours, theirs))
        both_took_one_out = any(value not in mine and value not in other for value in old)
        if both_took_one_out and any(value not in old and value not in other for value in mine):
            contested.add(field)
            yield SetProfile(field=field, value=mine, replaces={slot.name: old})
    for edit in edits:
        if not (isinstance(edit, AddToProfile | RemoveFromProfile) and edit.field in contested):
            yield edit


def _override(edit: Edit, stale: Slot, draft: Draft, goal: Draft) -> list[Edit]:
    """The edits that put your value in place of theirs."""
    if isinstance(stale, ItemSlot) and (stale.type, stale.id) not in draft.items:
        is_itself_gone = isinstance(edit, RemoveItem | MoveItem) and edit.id == stale.id
        return [] if is_itself_gone else [_restoration(stale, draft, goal)]
    unbound = edit.changed(replaces=None)
    if isinstance(edit, AddItem):
        item = edit.item()
        return [] if stale.read(draft) == item.node else [RemoveItem(type=item.type, id=item.id), unbound]
    return [unbound]


def _restoration(missing: ItemSlot, draft: Draft, goal: Draft) -> AddItem:
    item = goal.item(missing.type, missing.id)
    while item.type in PARENT_TYPES and (PARENT_TYPES[item.type], item.parent) not in draft.items:
        item = goal.item(PARENT_TYPES[item.type], item.parent)
    return AddItem(type=item.type, value=item.node, parent=item.parent, position=goal.position(item))


def _clash(override: Sequence[Edit], draft: Draft) -> Clash | None:
    """None where both sides made the same change."""
    try:
        changes = describe(override, draft.freeze())
    except NoChangeError:
        return None
    return Clash(hashlib.sha256(repr(changes).encode()).hexdigest()[:16], changes) if changes else None
