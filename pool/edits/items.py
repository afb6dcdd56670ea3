"""Edits of a whole entry, role, fact, note, answer, term or lesson."""

from abc import abstractmethod
from typing import Any, Literal, Self

from pool import ids
from pool.edits.base import BaseEdit, Json, Kind, Position
from pool.edits.checking import checked
from pool.edits.draft import PARENT_TYPES, Draft, Item, ItemType, Node
from pool.edits.slots import ItemSlot, PlaceSlot, Slot
from pool.errors import UserError
from pool.schema.base import FilledText, Id, Text
from pool.schema.evidence import Answer
from pool.schema.policy import STYLE_KINDS, Lesson


def kind_of_item(item_type: ItemType, node: Node) -> Kind:
    if item_type == "lesson":
        return "tuning" if node.get("kind") in STYLE_KINDS else "repair"
    return "repair" if item_type == "term" else "truth"


class Addition(BaseEdit):
    @abstractmethod
    def item(self) -> Item: ...

    def writes(self) -> dict[Slot, Any]:
        item = self.item()
        return {ItemSlot(item.type, item.id, item.parent): item.node}

    def inverse(self) -> "RemoveItem":
        return RemoveItem(type=self.item().type, id=self.item().id)

    def kind(self) -> Kind:
        return kind_of_item(self.item().type, self.item().node)


class AddItem(Addition):
    """Add any item in full, ids included. `parent` is a role's entry, or a fact's or note's role."""

    op: Literal["add_item"] = "add_item"
    type: ItemType
    value: dict[str, Json]
    parent: Text = ""
    position: Position | None = None

    def item(self) -> Item:
        return Item(self.type, checked(self.type, self.value), self.parent)

    def writes(self) -> dict[Slot, Any]:
        item = self.item()
        return {ItemSlot(self.type, item.id, self.parent, self.position): item.node}


class RemoveItem(BaseEdit):
    """Remove an item and everything in it. Each fact leaves a tombstone."""

    op: Literal["remove_item"] = "remove_item"
    type: ItemType
    id: FilledText

    def writes(self) -> dict[Slot, Any]:
        return {ItemSlot(self.type, self.id): None}

    def prepared(self, draft: Draft) -> Self:
        draft.item(self.type, self.id)
        return self

    def inverse(self) -> AddItem:
        return AddItem(
            type=self.type, value=self.old[self.type], parent=self.old["parent"], position=self.old["position"]
        )

    def kind(self) -> Kind:
        return kind_of_item(self.type, self.old[self.type] if self.type == "lesson" else {})


class MoveItem(BaseEdit):
    """Put an item at another position, counted from 0, and under another `parent` if one is given."""

    op: Literal["move_item"] = "move_item"
    type: ItemType
    id: FilledText
    position: Position
    parent: Text = ""

    def writes(self) -> dict[Slot, Any]:
        return {PlaceSlot(self.type, self.id, self.position): self.parent}

    def prepared(self, draft: Draft) -> Self:
        item = draft.item(self.type, self.id)
        parent = (self.parent or item.parent) if self.type in PARENT_TYPES else ""
        last = len(draft.siblings(self.type, parent)) - (parent == item.parent)
        return self.changed(parent=parent, position=min(self.position, last))

    def changes_nothing(self) -> bool:
        return super().changes_nothing() and self.position == self.old["position"]

    def inverse(self) -> Self:
        return self.changed(parent=self.old["parent"], position=self.old["position"])

    def kind(self) -> Kind:
        return kind_of_item(self.type, {})


class EditLesson(BaseEdit):
    """Replace the lesson that has the same id."""

    op: Literal["edit_lesson"] = "edit_lesson"
    lesson: Lesson

    def writes(self) -> dict[Slot, Any]:
        return {ItemSlot("lesson", self.lesson.id): self.lesson.model_dump(mode="json")}

    def prepared(self, draft: Draft) -> Self:
        draft.item("lesson", self.lesson.id)
        return self

    def inverse(self) -> Self:
        return self.changed(lesson=Lesson.model_validate(self.old["lesson"]))

    def kind(self) -> Kind:
        kind = kind_of_item("lesson", self.lesson.model_dump())
        return kind if kind == "tuning" or self.replaces is None else kind_of_item("lesson", self.old["lesson"])


class AnswerAsk(BaseEdit):
    """Say whether the candidate has what an ask wants, and which facts show it. It replaces an earlier answer."""

    op: Literal["answer_ask"] = "answer_ask"
    ask: FilledText
    has: bool = True
    facts: tuple[Id, ...] = ()

    def writes(self) -> dict[Slot, Any]:
        answer = Answer(id=ids.answer_id(self.ask), ask=self.ask, has=self.has, facts=self.facts)
        return {ItemSlot("answer", answer.id): answer.model_dump(mode="json")}

    def prepared(self, draft: Draft) -> Self:
        if self.facts and not self.has:
            raise UserError("An answer of no names no facts.")
        for fact in self.facts:
            draft.item("fact", fact)
        return self.changed(facts=tuple(dict.fromkeys(self.facts)))

    def inverse(self) -> "Self | RemoveItem":
        if earlier := self.old["answer"]:
            return self.changed(ask=earlier["ask"], has=earlier["has"], facts=tuple(earlier["facts"]))
        return RemoveItem(type="answer", id=ids.answer_id(self.ask))
