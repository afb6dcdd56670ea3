"""Merges an imported folder: the edits made in it since it was last seen are replayed on the current set-up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pool.confirming import readings
from pool.edits import AddItem, ConfirmLines, CorrectFact, Edit, MoveItem, RemoveItem, StaleEditError, edits_between
from pool.edits.base import identical
from pool.edits.draft import Draft, Item, UnknownItemError
from pool.edits.operations import NoChangeError, carry_out
from pool.edits.slots import ItemSlot, Slot
from pool.errors import UserError
from pool.schema.inputs import Inputs


class AppHistory:
    """The edits made in the app since the folder was made. A folder can't bring back what they replaced or removed."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self.outdated: dict[Slot, list[Any]] = defaultdict(list)
        self.removed: set[Slot] = set()
        for edit in edits:
            for slot, value in _changes(edit).items():
                self.outdated[slot].append(edit.old[slot.name])
                if isinstance(slot, ItemSlot) and value is None:
                    family = Item(slot.type, edit.old[slot.name], "").family()
                    self.removed.update(ItemSlot(item.type, item.id) for item in family)
                elif isinstance(slot, ItemSlot):
                    self.outdated[slot].append(value)

    def overrules(self, edit: Edit, draft: Draft) -> bool:
        slot, value = next(iter(_changes(edit).items()))
        resurrects = isinstance(edit, AddItem) and slot in self.removed and slot.read(draft) is None
        return resurrects or any(identical(value, outdated) for outdated in self.outdated[slot])


def merge(
    base: Inputs, folder: Inputs, current: Inputs, history: AppHistory
) -> tuple[list[Edit], list[StaleEditError]]:
    """The edits to apply to `current`, and the conflicts."""
    draft = Draft(current)
    differences = edits_between(*_without_removed_lines(Draft(base), Draft(folder), draft, history))
    theirs = [edit for edit in differences if not isinstance(edit, ConfirmLines)]
    edits, conflicts = [], []
    for edit in theirs:
        if history.overrules(edit, draft) or _is_in_effect(edit, draft):
            continue
        try:
            edits.append(carry_out(_relaxed(edit, theirs, draft), draft))
        except NoChangeError:
            continue
        except StaleEditError as conflict:
            conflicts.append(conflict)
        except UserError:
            # After a conflict, later edits may fail only because they built on the one that was refused.
            if not conflicts:
                raise
    if not conflicts:
        edits += [carry_out(edit, draft) for edit in _confirmations(folder, current, draft.freeze())]
    return edits, conflicts


def _confirmations(folder: Inputs, current: Inputs, merged: Inputs) -> Iterator[ConfirmLines]:
    """A line is confirmed if either side confirmed it in the state that it now has: printing, or not printing."""
    now, known = readings(merged), readings(current)
    theirs = {(key, prints) for key, prints in readings(folder) if key not in folder.unconfirmed}
    if seen := {key for key, _ in now & theirs} & set(merged.unconfirmed):
        yield ConfirmLines(lines=tuple(sorted(seen)))
    if new := {key for key, _ in now - known - theirs} & set(folder.unconfirmed) - set(merged.unconfirmed):
        yield ConfirmLines(lines=tuple(sorted(new)), confirmed=False)


def _changes(edit: Edit) -> dict[Slot, Any]:
    writes = edit.writes()
    return {slot: value for slot, value in writes.items() if not identical(value, edit.old[slot.name])} or writes


def _without_removed_lines(base: Draft, folder: Draft, current: Draft, history: AppHistory) -> tuple[Inputs, Inputs]:
    """A line that was removed in the app could otherwise come back inside a new role."""
    for key, item in list(folder.items.items()):
        if (
            item.type in ("fact", "note")
            and key not in current.items
            and ItemSlot(item.type, item.id) in history.removed
        ):
            earlier = base.items.get(key)
            if earlier is None or earlier.node["text"] == item.node["text"]:
                folder.remove(item)
                if earlier:
                    base.remove(earlier)
    return base.freeze(), folder.freeze()


def _is_in_effect(edit: Edit, draft: Draft) -> bool:
    if isinstance(edit, MoveItem):
        # Where a removed item would have stood doesn't matter.
        return (edit.type, edit.id) not in draft.items
    try:
        return all(identical(slot.read(draft), value) for slot, value in _changes(edit).items())
    except UnknownItemError:
        return False


def _relaxed(edit: Edit, theirs: Sequence[Edit], draft: Draft) -> Edit:
    """The edit without the parts of `replaces` that would report a conflict where the two sides agree."""
    if isinstance(edit, CorrectFact) and edit.wording == edit.old["wording"]:
        # The folder changed the text and kept the wording. That wording was for the old text, so it is dropped.
        return edit.changed(wording="", replaces={"text": edit.old["text"]})
    if isinstance(edit, RemoveItem) and edit.type == "fact" and draft.item("fact", edit.id).node["hidden"]:
        # A new fact may be the hidden one, rewritten, and would print.
        added = (item for other in theirs if isinstance(other, AddItem) for item in other.item().family())
        if not any(item.type == "fact" for item in added):
            return edit.changed(replaces=None)
    return edit
