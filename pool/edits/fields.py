"""Edits of one field, or of one value in a list."""

from abc import abstractmethod
from typing import Any, Literal, Self

from pool.edits.base import BaseEdit, Json, Kind, Position
from pool.edits.draft import Draft, ItemType
from pool.edits.slots import FieldSlot, MemberSlot, Slot
from pool.schema.base import FilledText


class FieldEdit(BaseEdit):
    field: FilledText
    value: Json

    @abstractmethod
    def slot(self) -> FieldSlot: ...

    def writes(self) -> dict[Slot, Any]:
        return {self.slot(): self.value}

    def prepared(self, draft: Draft) -> Any:
        return self.changed(value=self.slot().checked(draft, self.value))

    def inverse(self) -> Any:
        return self.changed(value=self.old[self.slot().name])


class SetProfile(FieldEdit):
    """Set a field of the profile, such as `location` or `search.countries`."""

    op: Literal["set_profile"] = "set_profile"
    # Where a new skill group goes among the others.
    position: Position | None = None

    def slot(self) -> FieldSlot:
        return FieldSlot.named("profile", "", self.field, self.position)

    def inverse(self) -> Self:
        return self.changed(value=self.old[self.slot().name], position=self.old.get("position"))


class SetPolicy(FieldEdit):
    """Set a field of the policy, such as `screening.pass_score`."""

    op: Literal["set_policy"] = "set_policy"

    def slot(self) -> FieldSlot:
        return FieldSlot.named("policy", "", self.field)

    def kind(self) -> Kind:
        return "repair" if self.slot().path[0] in {"gate", "page"} else "tuning"


class SetItem(FieldEdit):
    """Set a field of an entry, a role or a note, a fact's `follows`, or a term's `aliases`."""

    op: Literal["set_item"] = "set_item"
    type: ItemType
    id: FilledText

    def slot(self) -> FieldSlot:
        return FieldSlot.named(self.type, self.id, self.field)

    def kind(self) -> Kind:
        return "repair" if self.type == "term" else "truth"


class ListEdit(BaseEdit):
    field: FilledText
    value: Json

    def slot(self, position: int | None = None) -> MemberSlot:
        return MemberSlot(FieldSlot.named("profile", "", self.field), self.value, position)

    def prepared(self, draft: Draft) -> Any:
        slot = self.slot()
        return self.changed(value=slot.among.checked(draft, [*slot.members(draft), self.value])[-1])


class AddToProfile(ListEdit):
    """Add one value to a list of the profile, whatever else has happened to that list."""

    op: Literal["add_to_profile"] = "add_to_profile"
    position: Position | None = None

    def writes(self) -> dict[Slot, Any]:
        return {self.slot(self.position): True}

    def inverse(self) -> "RemoveFromProfile":
        return RemoveFromProfile(field=self.field, value=self.value)


class RemoveFromProfile(ListEdit):
    """Take one value out of a list of the profile."""

    op: Literal["remove_from_profile"] = "remove_from_profile"

    def writes(self) -> dict[Slot, Any]:
        return {self.slot(): False}

    def inverse(self) -> AddToProfile:
        return AddToProfile(field=self.field, value=self.value, position=self.old["position"])
