from typing import Any, Literal

from pool.edits.base import BaseEdit, Kind
from pool.edits.slots import FieldSlot, Slot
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

    def writes(self) -> dict[Slot, Any]:
        return {self.slot("wording"): self.text}

    def relies_on(self) -> list[Slot]:
        return [self.slot("text"), self.slot("wording")]

    def inverse(self) -> "RewordFact":
        return self.changed(text=self.old["wording"])

    def kind(self) -> Kind:
        return "repair"
