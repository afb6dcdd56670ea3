"""The smallest edits that turn one set of inputs into another."""

from collections.abc import Iterator
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Any

from pool.edits.base import identical
from pool.edits.checking import settable_fields
from pool.edits.draft import LIST_NAMES, PARENT_TYPES, Draft, Item, ItemType, Node
from pool.edits.facts import ConfirmLines, CorrectFact, HideFact, RewordFact
from pool.edits.fields import AddToProfile, RemoveFromProfile, SetItem, SetPolicy, SetProfile
from pool.edits.items import AddItem, EditLesson, MoveItem, RemoveItem
from pool.edits.operations import Edit, carry_out
from pool.schema.inputs import Inputs

Key = tuple[ItemType, str]


def edits_between(old: Inputs, new: Inputs) -> tuple[Edit, ...]:
    """Bound to `old`. Items are matched by id, and the tombstones of `new` are ignored."""
    draft, goal = Draft(old), Draft(new)
    # Each edit is carried out before the next is worked out, so that positions count what came before.
    return tuple(carry_out(edit, draft) for edit in _edits(draft, goal))


def _edits(draft: Draft, goal: Draft) -> Iterator[Edit]:
    before = Draft(draft.freeze())
    for name in settable_fields("profile"):
        yield from _profile_edits((name,), before.tree["profile"][name], goal.tree["profile"][name])
    for name in settable_fields("policy"):
        yield from _policy_edits(name, before.tree["policy"][name], goal.tree["policy"][name])

    kept = _kept(before, goal)
    for item_type, item_id in kept:
        yield from _item_edits(before.item(item_type, item_id), goal.item(item_type, item_id))
    for item in before.items.values():
        if (item.type, item.id) not in kept and _parent_is_in(kept, item):
            yield RemoveItem(type=item.type, id=item.id)
    for item_type in LIST_NAMES:
        for parent in dict.fromkeys(item.parent for item in goal.items.values() if item.type == item_type):
            yield from _arrangement(item_type, parent, draft, goal)
    waited, waits = set(before.tree["unconfirmed"]), set(goal.tree["unconfirmed"])
    for lines, confirmed in ((waited - waits, True), (waits - waited, False)):
        if lines:
            yield ConfirmLines(lines=tuple(sorted(lines)), confirmed=confirmed)


def _profile_edits(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Edit]:
    field = ".".join(path)
    if identical(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and _same_order(list(old), list(new)):
        yield from (SetProfile(field=f"{field}.{key}", value=None) for key in old if key not in new)
        for position, key in enumerate(new):
            if key in old:
                yield from _profile_edits((*path, key), old[key], new[key])
            else:
                yield SetProfile(field=f"{field}.{key}", value=new[key], position=position)
    elif isinstance(old, list) and isinstance(new, list) and _same_order(old, new) and not _empties(path, old, new):
        yield from (RemoveFromProfile(field=field, value=value) for value in old if value not in new)
        yield from (AddToProfile(field=field, value=v, position=at) for at, v in enumerate(new) if v not in old)
    else:
        yield SetProfile(field=field, value=new)


def _same_order(old: list[Any], new: list[Any]) -> bool:
    """Whether adding and removing single values is enough."""
    no_repeats = all(len(set(map(repr, values))) == len(values) for values in (old, new))
    return no_repeats and [value for value in old if value in new] == [value for value in new if value in old]


def _empties(path: tuple[str, ...], old: list[Any], new: list[Any]) -> bool:
    """Whether removing values one by one would empty a skill group for a moment, which loses its position."""
    return path[:2] == ("skills", "provable") and not any(value in new for value in old)


def _policy_edits(field: str, old: Any, new: Any) -> Iterator[Edit]:
    if isinstance(old, dict):
        for key in old:
            yield from _policy_edits(f"{field}.{key}", old[key], new[key])
    elif old != new:
        yield SetPolicy(field=field, value=new)


def _kept(before: Draft, goal: Draft) -> dict[Key, None]:
    """The items on both sides, in order. One whose parent goes is removed with it, and added again."""
    kept: dict[Key, None] = {}
    for item_type in LIST_NAMES:
        for item in goal.items.values():
            earlier = before.items.get((item.type, item.id))
            # An entry can't be added without its roles, so a role never moves into a new one.
            can_move = item.type != "role" or _parent_is_in(kept, item)
            if item.type == item_type and earlier and can_move and _parent_is_in(kept, earlier):
                kept[item.type, item.id] = None
    return kept


def _parent_is_in(keys: dict[Key, None], item: Item) -> bool:
    return item.type not in PARENT_TYPES or (PARENT_TYPES[item.type], item.parent) in keys


def _item_edits(old: Item, new: Item) -> Iterator[Edit]:
    changed = {name for name, value in new.node.items() if old.node[name] != value}
    if new.type == "lesson" and changed:
        yield EditLesson.model_validate({"lesson": new.node})
    if new.type == "fact":
        if "text" in changed:
            yield CorrectFact(fact=new.id, text=new.node["text"], wording=new.node["wording"])
        elif "wording" in changed:
            yield RewordFact(fact=new.id, text=new.node["wording"])
        if "hidden" in changed:
            yield HideFact(fact=new.id, hidden=new.node["hidden"])
    for name in settable_fields(new.type):
        if name in changed:
            yield SetItem(type=new.type, id=new.id, field=name, value=new.node[name])


def _arrangement(item_type: ItemType, parent: str, draft: Draft, goal: Draft) -> Iterator[Edit]:
    """Put each item that is new or out of order right after the one that should precede it."""

    def ids_in(side: Draft) -> list[str]:
        return [Item(item_type, node, parent).id for node in side.siblings(item_type, parent)]

    present, wanted = ids_in(draft), ids_in(goal)
    blocks = SequenceMatcher(None, present, wanted, autojunk=False).get_matching_blocks()
    in_order = {index for block in blocks for index in range(block.b, block.b + block.size)}
    for index, item_id in enumerate(wanted):
        if index in in_order:
            continue
        old_position = present.index(item_id) if item_id in present else None
        if old_position is not None:
            del present[old_position]
        position = present.index(wanted[index - 1]) + 1 if index else 0
        present.insert(position, item_id)
        if (item_type, item_id) not in draft.items:
            value = _without_known_lines(goal.item(item_type, item_id), draft)
            yield AddItem(type=item_type, value=value, parent=parent, position=position)
        elif position != old_position:
            yield MoveItem(type=item_type, id=item_id, parent=parent, position=position)


def _without_known_lines(item: Item, draft: Draft) -> Node:
    """The item without its facts and notes that exist already. They are moved in later, and so keep others' edits."""
    copy = item._replace(node=deepcopy(item.node))
    for role in [member.node for member in copy.family() if member.type == "role"]:
        role["facts"] = [fact for fact in role["facts"] if ("fact", fact["id"]) not in draft.items]
        role["notes"] = [note for note in role["notes"] if ("note", note["id"]) not in draft.items]
    return copy.node
