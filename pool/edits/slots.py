"""The smallest things that an edit reads and writes. Two edits can conflict only if they share a slot.

A slot's `name` is its key in an edit's `replaces`. Its `whereabouts` are what an inverse needs to put a value back in
its place: they are recorded too, but may drift without making the edit stale.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from pool.edits.checking import checked, field_path
from pool.edits.draft import Draft, ItemType, Node, NodeType, insert_at
from pool.errors import UserError


@dataclass(frozen=True)
class FieldSlot:
    """One field. In a mapping with a person's own keys, such as the skill groups, None means that the key is absent."""

    type: NodeType
    id: str
    path: tuple[str, ...]
    position: int | None = field(default=None, compare=False)

    @classmethod
    def named(cls, node_type: NodeType, item_id: str, dotted: str, position: int | None = None) -> "FieldSlot":
        return cls(node_type, item_id, field_path(node_type, dotted), position)

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def is_own_key(self) -> bool:
        return self.type == "profile" and len(self.path) > 2

    def read(self, draft: Draft) -> Any:
        return deepcopy(self._holder(draft.node(self.type, self.id)).get(self.path[-1]))

    def write(self, draft: Draft, value: Any) -> None:
        self._put(draft.node(self.type, self.id), deepcopy(value))

    def whereabouts(self, draft: Draft) -> Node:
        keys = list(self._holder(draft.node(self.type, self.id)))
        return {"position": keys.index(self.path[-1])} if self.is_own_key and self.path[-1] in keys else {}

    def checked(self, draft: Draft, value: Any) -> Any:
        trial = deepcopy(draft.node(self.type, self.id))
        self._put(trial, value)
        return self._holder(checked(self.type, trial)).get(self.path[-1])

    def _holder(self, node: Node) -> Node:
        for key in self.path[:-1]:
            node = node[key]
        return node

    def _put(self, node: Node, value: Any) -> None:
        holder, key = self._holder(node), self.path[-1]
        if self.is_own_key and value is None:
            holder.pop(key, None)
        elif key in holder:
            holder[key] = value
        else:
            pairs = list(holder.items())
            insert_at(pairs, self.position, (key, value))
            holder.clear()
            holder.update(pairs)


@dataclass(frozen=True)
class MemberSlot:
    """Whether one value is in one of the profile's lists."""

    among: FieldSlot
    value: Any = field(hash=False)
    position: int | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return "listed"

    def members(self, draft: Draft) -> list[Any]:
        members = self.among.read(draft)
        if members is None and self.among.is_own_key:
            return []
        if not isinstance(members, list):
            raise UserError(f"The profile's “{self.among.name}” isn't a list. Use set_profile.")
        return members

    def read(self, draft: Draft) -> bool:
        return self.value in self.members(draft)

    def write(self, draft: Draft, value: Any) -> None:
        members = self.members(draft)
        if value:
            insert_at(members, self.position, self.value)
        else:
            members = [member for member in members if member != self.value]
        # A skill group comes with its first skill and goes with its last.
        self.among.write(draft, members or (None if self.among.is_own_key else []))

    def whereabouts(self, draft: Draft) -> Node:
        return {"position": self.members(draft).index(self.value)} if self.read(draft) else {}


@dataclass(frozen=True)
class ItemSlot:
    """A whole item with everything in it, or None while there is none."""

    type: ItemType
    id: str
    parent: str = field(default="", compare=False)
    position: int | None = field(default=None, compare=False)

    @property
    def name(self) -> str:
        return self.type

    def read(self, draft: Draft) -> Node | None:
        item = draft.items.get((self.type, self.id))
        return deepcopy(item.node) if item else None

    def write(self, draft: Draft, value: Any) -> None:
        position = self.position
        if item := draft.items.get((self.type, self.id)):
            position = draft.position(item)
            draft.remove(item)
        if value is not None:
            draft.insert(self.type, value, self.parent, position)

    def whereabouts(self, draft: Draft) -> Node:
        item = draft.items.get((self.type, self.id))
        return {"parent": item.parent, "position": draft.position(item)} if item else {}


@dataclass(frozen=True)
class PlaceSlot:
    """Which role or entry an item is in."""

    type: ItemType
    id: str
    position: int = field(compare=False)

    @property
    def name(self) -> str:
        return "parent"

    def read(self, draft: Draft) -> str:
        return draft.item(self.type, self.id).parent

    def write(self, draft: Draft, value: Any) -> None:
        item = draft.item(self.type, self.id)
        # An unknown parent must be refused while the item is still in its place.
        draft.siblings(self.type, value)
        draft.remove(item)
        draft.insert(self.type, item.node, value, self.position)

    def whereabouts(self, draft: Draft) -> Node:
        return {"position": draft.position(draft.item(self.type, self.id))}


@dataclass(frozen=True)
class ConfirmationSlot:
    """Whether all of some lines are confirmed."""

    lines: tuple[str, ...]

    @property
    def name(self) -> str:
        return "confirmed"

    def read(self, draft: Draft) -> bool:
        return set(draft.tree["unconfirmed"]).isdisjoint(self.lines)

    def write(self, draft: Draft, value: Any) -> None:
        others = set(draft.tree["unconfirmed"]).difference(self.lines)
        draft.tree["unconfirmed"] = sorted(others if value else others.union(self.lines))

    def whereabouts(self, draft: Draft) -> Node:
        return {}


Slot = FieldSlot | MemberSlot | ItemSlot | PlaceSlot | ConfirmationSlot
