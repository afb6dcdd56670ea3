"""Edits of what a fact says, whether it prints, and whether a person has confirmed it."""

from typing import Any, Literal, Self

from pool.edits.base import BaseEdit, Kind
from pool.edits.draft import Draft
from pool.edits.slots import ConfirmationSlot, FieldSlot, Slot
from pool.schema.base import FilledText, Id, Text


class FactEdit(BaseEdit):
    fact: Id

    def slot(self, name: str) -> FieldSlot:
        return FieldSlot("fact", self.fact, (name,))


class CorrectFact(FactEdit):
    """Change what a fact says. Its approved wording is retired, unless `wording` gives a new one."""

    op: Literal["correct_fact"] = "correct_fact"
    text: FilledText
    wording: Text = ""

    def writes(self) -> dict[Slot, Any]:
        return {self.slot("text"): self.text, self.slot("wording"): self.wording}

    def inverse(self) -> "CorrectFact":
        return self.changed(text=self.old["text"], wording=self.old["wording"])


class HideFact(FactEdit):
    """Keep a fact off every resume, or let it print again."""

    op: Literal["hide_fact"] = "hide_fact"
    hidden: bool = True

    def writes(self) -> dict[Slot, Any]:
        return {self.slot("hidden"): self.hidden}

    def inverse(self) -> "HideFact":
        return self.changed(hidden=self.old["hidden"])


class RewordFact(FactEdit):
    """Approve a wording that prints in place of the fact's own text. An empty `text` withdraws it."""

    op: Literal["reword_fact"] = "reword_fact"
    text: Text
    # Its author says that it is true, though it has a number or a name that the fact lacks.
    vouched: bool = False

    def writes(self) -> dict[Slot, Any]:
        return {self.slot("wording"): self.text}

    def relies_on(self) -> list[Slot]:
        return [self.slot("text"), self.slot("wording")]

    def inverse(self) -> "RewordFact":
        return self.changed(text=self.old["wording"])

    def kind(self) -> Kind:
        return "repair"


class ConfirmLines(BaseEdit):
    """Record that a person has seen some lines, named by their keys, or that nobody has yet.

    It holds only the lines that it changes and is never stale, so confirming an import doesn't stop its revert.
    """

    op: Literal["confirm_lines"] = "confirm_lines"
    lines: tuple[Id, ...]
    confirmed: bool = True

    def writes(self) -> dict[Slot, Any]:
        return {ConfirmationSlot(self.lines): self.confirmed}

    def prepared(self, draft: Draft) -> Self:
        waiting = set(draft.tree["unconfirmed"])
        return self.changed(lines=tuple(key for key in dict.fromkeys(self.lines) if (key in waiting) == self.confirmed))

    def changes_nothing(self) -> bool:
        return False

    def can_be_stale(self) -> bool:
        return False

    def inverse(self) -> Self:
        return self.changed(confirmed=not self.confirmed)
