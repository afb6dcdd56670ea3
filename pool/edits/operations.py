"""Binding, applying and inverting edits. A bound edit is stale once the values that it replaces have changed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, cast

from pydantic import Field, TypeAdapter

from pool.edits import phrasing
from pool.edits.additions import AddEntry, AddFact, AddLesson, AddTerm
from pool.edits.draft import Draft, UnknownItemError
from pool.edits.facts import ConfirmLines, CorrectFact, HideFact, RewordFact
from pool.edits.fields import AddToProfile, RemoveFromProfile, SetItem, SetPolicy, SetProfile
from pool.edits.items import AddItem, Addition, AnswerAsk, EditLesson, MoveItem, RemoveItem
from pool.edits.slots import ItemSlot, Slot
from pool.errors import ConflictError, UserError
from pool.schema.inputs import Inputs

Edit = Annotated[
    CorrectFact
    | HideFact
    | RewordFact
    | ConfirmLines
    | AddFact
    | AddEntry
    | AnswerAsk
    | AddTerm
    | AddLesson
    | EditLesson
    | SetProfile
    | AddToProfile
    | RemoveFromProfile
    | SetPolicy
    | SetItem
    | AddItem
    | RemoveItem
    | MoveItem,
    Field(discriminator="op"),
]
EDITS = TypeAdapter(tuple[Edit, ...])


class NoChangeError(UserError):
    pass


class StaleEditError(ConflictError):
    def __init__(self, slot: Slot, message: str) -> None:
        super().__init__(message)
        self.slot = slot


def bind(edits: Iterable[Edit], inputs: Inputs) -> tuple[Edit, ...]:
    """Check the edits, make their ids, and record what each replaces in `inputs`, unless it has a record already."""
    draft = Draft(inputs)
    bound = tuple(carry_out(edit, draft) for edit in edits)
    draft.freeze()
    return bound


def apply(edits: Iterable[Edit], inputs: Inputs) -> Inputs:
    draft = Draft(inputs)
    for edit in edits:
        carry_out(edit, draft)
    return draft.freeze()


def invert(edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """The edits that take bound `edits` back. They are stale unless what `edits` wrote is still there."""
    return tuple(
        edit.inverse().changed(replaces={**edit.old, **{slot.name: value for slot, value in edit.writes().items()}})
        for edit in reversed(edits)
    )


def carry_out(edit: Edit, draft: Draft) -> Edit:
    """Change `draft`, and return the edit as bound to it."""
    with _missing_means_stale(edit, draft):
        _refuse_if_stale(edit, draft)
        edit = _recorded(cast(Edit, edit.prepared(draft)), draft)
        for slot, value in edit.writes().items():
            slot.write(draft, value)
    return edit


def _refuse_if_stale(edit: Edit, draft: Draft) -> None:
    if edit.replaces is None or not edit.can_be_stale():
        return
    for slot in edit.relies_on():
        if slot.name in edit.old and slot.read(draft) != edit.old[slot.name]:
            raise StaleEditError(slot, phrasing.what_changed(slot, edit.old[slot.name], draft))


def _recorded(edit: Edit, draft: Draft) -> Edit:
    slots = edit.relies_on()
    edit = edit.changed(replaces={slot.name: slot.read(draft) for slot in slots} | slots[0].whereabouts(draft))
    if isinstance(edit, Addition) and edit.old[slots[0].name] is not None:
        raise UserError(f"Another {edit.item().type} already has the id “{edit.item().id}”.")
    if edit.changes_nothing():
        raise NoChangeError(f"This edit changes nothing. {phrasing.subject(slots[-1], draft)} is already like that.")
    return edit


@contextmanager
def _missing_means_stale(edit: Edit, draft: Draft) -> Iterator[None]:
    """A bound edit's item existed when the edit was bound. If it is missing now, the edit is stale and not wrong."""
    try:
        yield
    except UnknownItemError as error:
        if edit.replaces is None:
            raise
        slot = ItemSlot(error.item_type, error.item_id)
        raise StaleEditError(slot, f"{phrasing.subject(slot, draft)} has been removed.") from None
