"""Remarks on a line of the resume, or on a runner-up."""

from collections.abc import Sequence

from django import forms
from django.utils.text import Truncator

from feedback.models import Feedback
from feedback.overclaims import OverclaimError, refuse_overclaims
from hermes_resume.web.forms.fields import LineField
from hermes_resume.web.remarks.base import RemarkForm
from hermes_resume.web.remarks.lessons import LessonForm
from pool.edits import CorrectFact, Edit, HideFact, RewordFact
from pool.errors import UserError


def quoted(text: str) -> str:
    return f"“{Truncator(text).words(9)}”"


class FactTextForm(RemarkForm):
    """A box for each fact that the line cites."""

    label = ""

    def starting_texts(self) -> list[str]:
        return [source.fact.text for source in self.subject.sources]

    def prepare(self) -> None:
        for index, text in enumerate(self.starting_texts()):
            label = self.label if index == 0 else "And the sentence joined to it"
            self.fields[f"text{index or ''}"] = LineField(label=label, initial=text, rows=4)

    def changed_texts(self) -> dict[str, str]:
        boxes = zip(self.subject.sources, self.fields, strict=False)
        return {source.fact.id: self.cleaned_data[name] for source, name in boxes if name in self.changed_data}

    def clean(self) -> None:
        if not self.errors and not self.has_changed():
            raise forms.ValidationError("Change the text first: it still reads as it did.")


class Correct(FactTextForm):
    slug = "correct"
    shortcut = "c"
    title = "This is wrong or stale"
    explanation = "Corrects the fact itself, for every later resume."
    target = Feedback.Target.POOL
    label = "What is true"

    def edits(self) -> Sequence[Edit]:
        return [CorrectFact(fact=fact, text=text) for fact, text in self.changed_texts().items()]

    def comment(self) -> str:
        return f"Correct {quoted(self.subject.line.text)}"


class Reword(FactTextForm):
    slug = "reword"
    shortcut = "w"
    title = "Say it like this"
    explanation = "The fact stays as it is, and prints in these words from now on."
    target = Feedback.Target.SELECTION
    label = "Your wording"

    def starting_texts(self) -> list[str]:
        sources = self.subject.sources
        return [self.subject.line.text] if len(sources) == 1 else [s.fact.wording or s.fact.text for s in sources]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            refuse_overclaims(self.edits(), self.subject.inputs)
        except UserError as error:
            self.offers_correction = isinstance(error, OverclaimError)
            raise forms.ValidationError(str(error)) from None

    def edits(self) -> Sequence[Edit]:
        edit = CorrectFact if "as_correction" in self.data else RewordFact
        return [edit(fact=fact, text=text) for fact, text in self.changed_texts().items()]

    def comment(self) -> str:
        return f"{'Correct' if 'as_correction' in self.data else 'Reword'} {quoted(self.subject.line.text)}"


class Hide(RemarkForm):
    slug = "hide"
    shortcut = "x"
    title = "Never print this"
    explanation = "The fact stays in the evidence, hidden from every resume."
    target = Feedback.Target.POOL

    def edits(self) -> Sequence[Edit]:
        return [HideFact(fact=source.fact.id) for source in self.subject.sources]

    def comment(self) -> str:
        return f"Never print {quoted(self.subject.line.text)}"


class Prefer(LessonForm):
    slug = "prefer"
    shortcut = "p"
    title = "Use this for jobs like this"

    def edits(self) -> Sequence[Edit]:
        return [self.lesson("prefer_fact", fact=self.subject.line.id)]

    def comment(self) -> str:
        return f"Use {quoted(self.subject.line.text)} {self.scope_in_words()}"


class Replace(LessonForm):
    slug = "replace"
    shortcut = "u"
    title = "Use another line instead"
    field_order = ["other"]
    other = forms.ChoiceField(label="In its place", widget=forms.RadioSelect)

    def others(self) -> dict[str, str]:
        lines = (runner_up.line for runner_up in self.subject.report.runners_up)
        return {line.id: line.text for line in lines if line.role == self.subject.line.role}

    def prepare(self) -> None:
        super().prepare()
        self.offer("other", list(self.others().items()))

    def is_offered(self) -> bool:
        return bool(self.others())

    def edits(self) -> Sequence[Edit]:
        return [
            self.lesson("prefer_fact", fact=self.cleaned_data["other"]),
            self.lesson("avoid_fact", fact=self.subject.line.id),
        ]

    def comment(self) -> str:
        other = quoted(self.others()[self.cleaned_data["other"]])
        return f"Use {other} instead of {quoted(self.subject.line.text)} {self.scope_in_words()}"
