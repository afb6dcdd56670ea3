"""Edits that add a fact, an entry, a term or a lesson. Unlike `AddItem`, they make ids and catch common slips."""

from typing import Any, Literal, Self

from pydantic import field_validator

from pool import ids
from pool.edits.draft import Draft, Item
from pool.edits.fields import SetItem
from pool.edits.items import Addition
from pool.errors import UserError
from pool.schema.base import FilledText, Id
from pool.schema.evidence import Entry, Fact
from pool.schema.policy import Lesson

NO_ID_YET = "new"


class AddFact(Addition):
    """Add a fact at the end of a role."""

    op: Literal["add_fact"] = "add_fact"
    role: Id
    text: FilledText
    id: Id | None = None

    def item(self) -> Item:
        return Item("fact", Fact(id=self.id or NO_ID_YET, text=self.text).model_dump(mode="json"), self.role)

    def prepared(self, draft: Draft) -> Self:
        role = draft.item("role", self.role)
        if twin := next((fact for fact in role.node["facts"] if fact["text"] == self.text), None):
            raise UserError(f"That role already has the fact “{self.text}”{', hidden' if twin['hidden'] else ''}.")
        taken = {item_id for _, item_id in draft.items} | {fact["id"] for fact in draft.tree["tombstones"]}
        return self.changed(id=self.id or ids.unused_id(ids.fact_id(role.parent, self.text), taken))


class AddEntry(Addition):
    """Add a job, a project or a contribution."""

    op: Literal["add_entry"] = "add_entry"
    entry: Entry

    def item(self) -> Item:
        return Item("entry", self.entry.model_dump(mode="json"), "")

    def prepared(self, draft: Draft) -> Self:
        if self.entry.is_job and not (self.entry.company and all(role.title for role in self.entry.roles)):
            raise UserError("A job needs a company and a title.")
        if not self.entry.label and not self.entry.section.may_be_a_list:
            raise UserError(f"This entry needs a {'company' if self.entry.section.has_company else 'name'}.")
        return self


class AddTerm(Addition):
    """Teach a skill's other spellings. If the term is known, the aliases join those that it has."""

    op: Literal["add_term"] = "add_term"
    name: FilledText
    aliases: tuple[FilledText, ...] = ()

    def item(self) -> Item:
        return Item("term", {"name": self.name, "aliases": list(dict.fromkeys(self.aliases))}, "")

    def prepared(self, draft: Draft) -> Self | SetItem:
        for term in draft.siblings("term", ""):
            if self.replaces is None and term["name"].casefold() == self.name.casefold():
                aliases = list(dict.fromkeys([*term["aliases"], *self.aliases]))
                return SetItem(type="term", id=term["name"], field="aliases", value=aliases)
        return self


class AddLesson(Addition):
    """Add a standing instruction. Its `id` may be left out."""

    op: Literal["add_lesson"] = "add_lesson"
    lesson: Lesson

    @field_validator("lesson", mode="before")
    @classmethod
    def _with_an_id(cls, lesson: Any) -> Any:
        return {"id": NO_ID_YET, **lesson} if isinstance(lesson, dict) else lesson

    def item(self) -> Item:
        return Item("lesson", self.lesson.model_dump(mode="json"), "")

    def prepared(self, draft: Draft) -> Self:
        lesson = self.lesson
        if lesson.kind in ("prefer_fact", "avoid_fact", "wording"):
            if lesson.fact is None:
                raise UserError(f"A lesson of the kind {lesson.kind} must name a fact.")
        elif lesson.kind == "order":
            if lesson.fact or not lesson.facts:
                raise UserError("A lesson of the kind order lists its facts in `facts`.")
        elif lesson.fact or not lesson.text or (lesson.facts and lesson.is_about_style):
            raise UserError(f"A lesson of the kind {lesson.kind} has text and names no fact.")
        if lesson.kind == "wording" and not lesson.text:
            raise UserError("A lesson of the kind wording has text.")
        if basis := self._missing_basis(draft):
            return self.changed(lesson=lesson.model_copy(update={"basis": basis})).prepared(draft)
        if any({**known, "id": self.lesson.id} == self.item().node for known in draft.siblings("lesson", "")):
            raise UserError("There is already a lesson that says this.")
        if self.lesson.id != NO_ID_YET:
            return self
        lesson_id = ids.unused_id(ids.lesson_id(self.lesson.model_dump_json()), {item_id for _, item_id in draft.items})
        return self.changed(lesson=self.lesson.model_copy(update={"id": lesson_id}))

    def _missing_basis(self, draft: Draft) -> str:
        named = [draft.item("fact", fact).node for fact in self.lesson.named_facts]
        if self.lesson.basis or self.lesson.kind not in ("wording", "summary", "headline"):
            return ""
        if any(fact.get("hidden") for fact in named):
            raise UserError("These words rest on a fact that is hidden.")
        return draft.freeze().basis_for(self.lesson)
