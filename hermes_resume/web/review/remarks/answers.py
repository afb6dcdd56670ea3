"""Answering an ask without adding evidence: naming a line that shows it, or saying yes or no."""

from collections.abc import Sequence
from functools import cached_property

from django import forms

from feedback.models import Feedback
from hermes_resume.engine.select.limits import Limits
from hermes_resume.web.review.remarks.base import RemarkForm
from pool.edits import AnswerAsk, Edit, RemoveItem
from pool.schema.inputs import Inputs, PlacedFact

_MOST_CLOSEST = 3


def printable_facts(inputs: Inputs) -> dict[str, PlacedFact]:
    """By id. An answer that named any other would settle the ask and show nothing for it."""
    limits = Limits(inputs)
    return {
        placed.fact.id: placed
        for placed in inputs.placed_facts()
        if not placed.fact.hidden
        and inputs.is_confirmed(placed.fact.text)
        and not limits.barred_skill(placed.fact.text)
    }


class AnswerForm(RemarkForm):
    target = Feedback.Target.POOL

    @property
    def quote(self) -> str:
        return self.subject.asked.ask.quote


class ShowsIt(AnswerForm):
    slug = "shows"
    title = "A line that I have shows it"
    button = "Yes, this shows it"
    fact = forms.ChoiceField(label="The closest lines", widget=forms.RadioSelect, required=False)
    other = forms.ChoiceField(label="Or another line", required=False)

    @cached_property
    def facts(self) -> dict[str, PlacedFact]:
        return printable_facts(self.inputs)

    def prepare(self) -> None:
        asked = self.subject.asked
        ranked = dict.fromkeys(cited.id for cited in (asked.proof, *asked.ask.evidence) if cited)
        closest = [fact for fact in ranked if fact in self.facts][:_MOST_CLOSEST]
        self.offer("fact", [(fact, self.facts[fact].fact.text) for fact in closest])
        by_entry: dict[str, list[tuple[str, str]]] = {}
        for fact, placed in self.facts.items():
            by_entry.setdefault(placed.entry.label, []).append((fact, placed.fact.text))
        self.offer("other", [("", "Choose a line"), *by_entry.items()])
        if not asked.proof:
            # These are merely the nearest, so none is put forward as the answer.
            self.fields["fact"].initial = None
        if not closest:
            del self.fields["fact"]
            self.fields["other"].label = "The line"

    def is_offered(self) -> bool:
        return not self.subject.asked.ask.is_personal and bool(self.facts)

    @property
    def chosen(self) -> str:
        return str(self.cleaned_data["other"] or self.cleaned_data.get("fact", ""))

    def check(self) -> None:
        if not self.chosen:
            raise forms.ValidationError("Choose the line that shows it.")

    def edits(self) -> Sequence[Edit]:
        return [AnswerAsk(ask=self.quote, facts=(self.chosen,))]

    def comment(self) -> str:
        return f"“{self.quote}” is shown by “{self.facts[self.chosen].fact.text}”"


class HasIt(AnswerForm):
    slug = "yes"
    title = button = "Yes, that's me"
    is_a_button = True

    def prepare(self) -> None:
        if not (ask := self.subject.asked.ask).is_personal:
            self.button = "Yes, what I have counts" if ask.held else "Yes, with no line"

    def is_offered(self) -> bool:
        """A bare yes can't supply a named thing that is missing: that takes a line, or the profile."""
        ask, answer = self.subject.asked.ask, self.subject.answer
        return not answer.has if answer else ask.is_personal or ask.answer in {"likely", "open"}

    def edits(self) -> Sequence[Edit]:
        return [AnswerAsk(ask=self.quote)]

    def comment(self) -> str:
        return f"Yes to “{self.quote}”"


class LacksIt(AnswerForm):
    slug = "no"
    title = button = "I don't have this"
    is_a_button = True

    def prepare(self) -> None:
        if self.subject.asked.ask.is_personal:
            self.button = "No"

    def is_offered(self) -> bool:
        return self.subject.answer is None or self.subject.answer.has

    def edits(self) -> Sequence[Edit]:
        return [AnswerAsk(ask=self.quote, has=False)]

    def comment(self) -> str:
        return f"No to “{self.quote}”"


class TakeBack(AnswerForm):
    slug = "take-back"
    title = button = "Take back the answer"
    is_a_button = True

    def is_offered(self) -> bool:
        return self.subject.answer is not None

    def edits(self) -> Sequence[Edit]:
        return [RemoveItem(type="answer", id=self.subject.id)]

    def comment(self) -> str:
        return f"Take back the answer to “{self.quote}”"
