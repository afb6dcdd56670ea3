"""Inputs as plain JSON that can be changed in place, with every item found by its type and id."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, Literal, NamedTuple

from pool.errors import UserError
from pool.schema.inputs import Inputs

ItemType = Literal["entry", "role", "fact", "note", "answer", "doubt", "term", "lesson"]
NodeType = ItemType | Literal["profile", "policy"]
Node = dict[str, Any]

LIST_NAMES: dict[ItemType, str] = {
    "entry": "entries",
    "role": "roles",
    "fact": "facts",
    "note": "notes",
    "answer": "answers",
    "doubt": "doubts",
    "term": "terms",
    "lesson": "lessons",
}
PARENT_TYPES: dict[ItemType, ItemType] = {"role": "entry", "fact": "role", "note": "role"}


class Item(NamedTuple):
    type: ItemType
    node: Node
    # Empty for entries, answers, doubts, terms and lessons.
    parent: str

    @property
    def id(self) -> str:
        return str(self.node["name" if self.type == "term" else "id"])

    def family(self) -> "Iterator[Item]":
        """This item, then everything inside it."""
        yield self
        for child_type, parent_type in PARENT_TYPES.items():
            if parent_type == self.type:
                for child in self.node[LIST_NAMES[child_type]]:
                    yield from Item(child_type, child, self.id).family()


class UnknownItemError(UserError):
    def __init__(self, item_type: ItemType, item_id: str) -> None:
        super().__init__(f"There is no {item_type} “{item_id}”.")
        self.item_type = item_type
        self.item_id = item_id


class Draft:
    def __init__(self, inputs: Inputs) -> None:
        self.tree = inputs.model_dump(mode="json")
        self.items: dict[tuple[NodeType, str], Item] = {
            (item.type, item.id): item
            for item_type in LIST_NAMES
            if item_type not in PARENT_TYPES
            for node in self.siblings(item_type, "")
            for item in Item(item_type, node, "").family()
        }

    def item(self, item_type: ItemType, item_id: str) -> Item:
        if (item_type, item_id) not in self.items:
            raise UnknownItemError(item_type, item_id)
        return self.items[item_type, item_id]

    def node(self, node_type: NodeType, item_id: str) -> Node:
        if node_type == "profile" or node_type == "policy":
            section: Node = self.tree[node_type]
            return section
        return self.item(node_type, item_id).node

    def siblings(self, item_type: ItemType, parent: str) -> list[Node]:
        if item_type in PARENT_TYPES:
            owner = self.node(PARENT_TYPES[item_type], parent)
        else:
            owner = self.tree if item_type in ("entry", "answer", "doubt") else self.tree["policy"]
        nodes: list[Node] = owner[LIST_NAMES[item_type]]
        return nodes

    def position(self, item: Item) -> int:
        return self.siblings(item.type, item.parent).index(item.node)

    def insert(self, item_type: ItemType, node: Node, parent: str, position: int | None) -> None:
        item = Item(item_type, deepcopy(node), parent if item_type in PARENT_TYPES else "")
        insert_at(self.siblings(item_type, parent), position, item.node)
        for member in item.family():
            if self.items.setdefault((member.type, member.id), member) is not member:
                raise UserError(f"Another {member.type} already has the id “{member.id}”.")
        self.tree["tombstones"] = [fact for fact in self.tree["tombstones"] if ("fact", fact["id"]) not in self.items]

    def remove(self, item: Item) -> None:
        self.siblings(item.type, item.parent).remove(item.node)
        for member in item.family():
            del self.items[member.type, member.id]
            if member.type == "fact":
                self.tree["tombstones"].append(member.node)

    def freeze(self) -> Inputs:
        if not all(entry["roles"] for entry in self.tree["entries"]):
            raise UserError("An entry needs at least one role. Remove the whole entry instead.")
        return Inputs.model_validate(self.tree)


def insert_at(values: list[Any], position: int | None, value: Any) -> None:
    values.insert(len(values) if position is None else position, value)
