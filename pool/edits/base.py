"""What every edit provides. An edit is bound once `replaces` records the values that it overwrites."""

from abc import abstractmethod
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue
from pydantic_core import to_jsonable_python

from pool.edits.draft import Draft, Node
from pool.edits.slots import Slot
from pool.schema.base import Value

Kind = Literal["truth", "repair", "tuning"]
# Python callers may pass the tuples, dates and schema values that they already hold.
Json = Annotated[JsonValue, BeforeValidator(lambda value: to_jsonable_python(value))]
Position = Annotated[int, Field(ge=0, le=1_000_000)]


class BaseEdit(Value):
    replaces: dict[str, JsonValue] | None = Field(
        default=None, description="Leave this out. It is filled in from the revision that was reviewed."
    )

    @abstractmethod
    def writes(self) -> dict[Slot, Any]: ...

    @abstractmethod
    def inverse(self) -> "BaseEdit":
        """The edit that takes this one back, with its own `replaces` left for `invert` to fill."""

    def relies_on(self) -> list[Slot]:
        return list(self.writes())

    def prepared(self, draft: Draft) -> "BaseEdit":
        """This edit with its ids made and its values checked."""
        return self

    def changes_nothing(self) -> bool:
        return all(identical(self.old[slot.name], value) for slot, value in self.writes().items())

    def can_be_stale(self) -> bool:
        return True

    def kind(self) -> Kind:
        return "truth"

    @property
    def old(self) -> Node:
        assert self.replaces is not None, "Bind the edit first."
        return self.replaces

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)


def identical(one: Any, other: Any) -> bool:
    """Equal, with keys in the same order: skill groups print in theirs."""
    if isinstance(one, dict) and isinstance(other, dict):
        return list(one) == list(other) and all(identical(one[key], other[key]) for key in one)
    return bool(one == other)
