from typing import Any, Literal, Self

from pool import ids
from pool.edits.base import BaseEdit
from pool.edits.draft import Draft
from pool.edits.items import RemoveItem
from pool.edits.slots import ItemSlot, Slot
from pool.errors import UserError
from pool.schema.base import FilledText, Id
from pool.schema.evidence import Answer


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
