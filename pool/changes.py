"""Turns edits into the labels and before-and-after texts that a reviewer reads."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pool.edits import Edit
from pool.edits.draft import PARENT_TYPES, Draft, ItemType
from pool.edits.operations import carry_out
from pool.edits.phrasing import contents, field_name, field_value, name_of
from pool.edits.slots import ConfirmationSlot, FieldSlot, ItemSlot, MemberSlot, PlaceSlot, Slot
from pool.ids import line_key
from pool.schema.inputs import Inputs


class Change(NamedTuple):
    label: str
    before: str
    after: str


def describe(edits: Iterable[Edit], inputs_before: Inputs) -> tuple[Change, ...]:
    # `before` stays one edit behind `after`.
    before, after = Draft(inputs_before), Draft(inputs_before)
    changes: list[Change] = []
    last_list = None
    for edit in edits:
        bound = carry_out(edit, after)
        for slot in bound.writes():
            changes += _changes(slot, before, after)
            this_list = slot.among if isinstance(slot, MemberSlot) else None
            # Several values that join or leave one list are one change of it.
            if this_list and this_list == last_list:
                changes[-2:] = [changes[-2]._replace(after=changes[-1].after)]
            last_list = this_list
        carry_out(bound, before)
    return tuple(changes)


def _changes(slot: Slot, before: Draft, after: Draft) -> Iterator[Change]:
    match slot:
        case MemberSlot():
            label = f"Profile: {field_name(slot.among)}"
            yield Change(label, *(field_value(slot.among, slot.members(side), side) for side in (before, after)))
        case PlaceSlot():
            label = f"Moved {slot.type} “{name_of(slot.type, slot.id, before)}”"
            yield Change(label, _place(slot, before), _place(slot, after))
        case ConfirmationSlot():
            yield from _confirmation(slot, after)
        case ItemSlot():
            yield _item_change(slot, before, after)
        case FieldSlot() if slot.type != "fact" or slot.read(before) != slot.read(after):
            yield _field_change(slot, before, after)


def _confirmation(slot: ConfirmationSlot, after: Draft) -> Iterator[Change]:
    keys = set(slot.lines)
    texts = (item.node["text"] for item in after.items.values() if item.type in ("fact", "note"))
    if lines := [text for text in dict.fromkeys(texts) if line_key(text) in keys]:
        count = "1 line" if len(lines) == 1 else f"{len(lines)} lines"
        yield Change("Confirmed" if slot.read(after) else "To be confirmed", "", lines[0] if len(lines) == 1 else count)


def _item_change(slot: ItemSlot, before: Draft, after: Draft) -> Change:
    old, new = slot.read(before), slot.read(after)
    verb = "Changed" if old and new else "New" if new else "Removed"
    return Change(
        f"{verb} {slot.type}{_within(slot.type, slot.id, after if new else before)}",
        contents(slot.type, old, before) if old else "",
        contents(slot.type, new, after) if new else "",
    )


def _field_change(slot: FieldSlot, before: Draft, after: Draft) -> Change:
    old, new = (field_value(slot, slot.read(side), side) for side in (before, after))
    if slot.type == "profile" or slot.type == "policy":
        return Change(f"{slot.type.capitalize()}: {field_name(slot)}", old, new)
    name, within = name_of(slot.type, slot.id, before), _within(slot.type, slot.id, before)
    if slot.path == ("text",):
        return Change(f"{slot.type.capitalize()}{within}", old, new)
    if slot.path == ("hidden",):
        hidden = slot.read(after)
        return Change(f"Never print{within}", name, "") if hidden else Change(f"Print again{within}", "", name)
    if slot.path == ("wording",):
        return Change(f"Wording{within}", old or name, new or name_of(slot.type, slot.id, after))
    return Change(f"{name}: {field_name(slot)}", old, new)


def _within(item_type: ItemType, item_id: str, draft: Draft) -> str:
    if item_type not in PARENT_TYPES:
        return ""
    return f" ({name_of(PARENT_TYPES[item_type], draft.item(item_type, item_id).parent, draft)})"


def _place(slot: PlaceSlot, draft: Draft) -> str:
    return f"Position {draft.position(draft.item(slot.type, slot.id)) + 1}{_within(slot.type, slot.id, draft)}"
