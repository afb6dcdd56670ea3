"""Remarks on a line of the resume, or on a runner-up."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from django import forms
from django.utils.text import Truncator

from feedback.models import Feedback
from feedback.proposals.overclaims import OverclaimError, refuse_overclaims
from hermes_resume.engine.claims import check_line
from hermes_resume.engine.write.joining import write_line
from hermes_resume.engine.write.resume_form import resume_form
from hermes_resume.web.forms import LineField
from hermes_resume.web.review.remarks.base import RemarkForm
from hermes_resume.web.review.remarks.lessons import LessonForm, TeachingForm
from pool.edits import CorrectFact, Edit, HideFact
from pool.errors import UserError
from pool.schema.evidence import Fact
from pool.schema.inputs import Inputs


def quoted(text: str) -> str:
    return f"“{Truncator(text).words(9)}”"


class LineForm(RemarkForm):
    def facts(self, inputs: Inputs) -> list[Fact]:
        """The line's facts as they stand in `inputs`."""
        found = (inputs.find_fact(source.fact.id) for source in self.subject.sources)
        return [placed.fact for placed in found if placed]

    @cached_property
    def obstacle(self) -> str:
        facts = self.facts(self.inputs)
        if len(facts) < len(self.subject.sources):
            return "A fact behind this line has been removed since. Rerun the job to see what prints now."
        if all(fact.hidden for fact in facts):
            return "This line is hidden already, by a change since this run or by your review."
        return ""


class FactTextForm(LineForm):
    """A box for each fact that the line cites."""

    edits_in_place = True
    label = ""

    def texts(self, inputs: Inputs) -> list[str]:
        return [fact.text for fact in self.facts(inputs)]

    def prepare(self) -> None:
        for index, text in enumerate(self.texts(self.subject.inputs)):
            label = self.label if index == 0 else "And the sentence joined to it"
            self.fields[f"text{index or ''}"] = LineField(label=label, initial=text, rows=4)

    @property
    def boxes(self) -> list[str]:
        return [name for name in self.fields if name.startswith("text")]

    def changed_texts(self) -> dict[str, str]:
        boxes = zip(self.subject.sources, self.boxes, self.texts(self.inputs), strict=True)
        return {
            source.fact.id: self.cleaned_data[name] for source, name, was in boxes if self.cleaned_data[name] != was
        }

    def check(self) -> None:
        if not self.changed_texts():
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


class Reword(FactTextForm, TeachingForm):
    slug = "reword"
    shortcut = "w"
    title = "Say it like this"
    explanation = "The fact stays as it is, and prints in these words from now on."
    target = Feedback.Target.SELECTION
    label = "Your wording"
    # The fact's text and the wording, for each wording that the claim checker doesn't support.
    differences: Sequence[tuple[str, str]] = ()

    def texts(self, inputs: Inputs) -> list[str]:
        facts = self.facts(self.for_this_job(inputs))
        if len(facts) > 1:
            return [fact.wording or fact.text for fact in facts]
        as_run = self.facts(self.for_this_job(self.subject.run.revision.inputs))
        return [self.subject.line.text if facts == as_run else write_line(facts)]

    def changed_texts(self) -> dict[str, str]:
        boxes = zip(self.subject.sources, self.boxes, strict=True)
        kept = {s.fact.id: self.cleaned_data[name] for s, name in boxes if self.widens("wording", fact=s.fact.id)}
        return kept | super().changed_texts()

    @cached_property
    def verdicts(self) -> dict[str, str]:
        """By fact."""
        placed = {source.fact.id: source for source in self.inputs.placed_facts()}
        return {key: check_line(text, [placed[key]], self.inputs).verdict for key, text in self.changed_texts().items()}

    def check(self) -> None:
        super().check()
        texts = self.changed_texts()
        doubted = (fact for fact in self.facts(self.inputs) if self.verdicts.get(fact.id, "supported") != "supported")
        self.differences = [(resume_form(fact.text), texts[fact.id]) for fact in doubted]
        try:
            refuse_overclaims(self.edits(), self.inputs)
        except UserError as error:
            self.offers_correction = isinstance(error, OverclaimError)
            raise forms.ValidationError(str(error)) from None

    def is_vouched(self, fact: str) -> bool:
        """Saving vouches for different words. A new number or name needs its own click on “I vouch for it”."""
        return self.verdicts[fact] == "check" or (self.verdicts[fact] == "refused" and "vouched" in self.data)

    def edits(self) -> Sequence[Edit]:
        texts = self.changed_texts().items()
        if "as_correction" in self.data:
            return [CorrectFact(fact=fact, text=text) for fact, text in texts]
        taught = (self.teach("wording", fact=fact, text=text, vouched=self.is_vouched(fact)) for fact, text in texts)
        return list(chain.from_iterable(taught))

    def comment(self) -> str:
        if "as_correction" in self.data:
            return f"Correct {quoted(self.subject.line.text)}"
        vouching = f", vouched for by {self.subject.review.user}" if any(map(self.is_vouched, self.verdicts)) else ""
        return f"Reword {quoted(self.subject.line.text)}{self.scope_in_words}{vouching}"


class Hide(LineForm):
    slug = "hide"
    shortcut = "x"
    title = "Never print this"
    explanation = "The fact stays in the evidence, hidden from every resume."
    target = Feedback.Target.POOL

    def edits(self) -> Sequence[Edit]:
        return [HideFact(fact=fact.id) for fact in self.facts(self.inputs) if not fact.hidden]

    def comment(self) -> str:
        return f"Never print {quoted(self.subject.line.text)}"


class Prefer(LineForm, LessonForm):
    slug = "prefer"
    shortcut = "p"
    title = "Use this for jobs like this"

    def edits(self) -> Sequence[Edit]:
        return [self.lesson("prefer_fact", fact=self.subject.line.id)]

    def comment(self) -> str:
        return f"Use {quoted(self.subject.line.text)} {self.scope_in_words()}"


class Replace(LineForm, LessonForm):
    slug = "replace"
    shortcut = "u"
    title = "Use another line instead"
    field_order = ["other"]
    other = forms.ChoiceField(label="In its place", widget=forms.RadioSelect)

    def others(self) -> dict[str, str]:
        lines = (runner_up.line for runner_up in self.subject.report.runners_up)
        visible = {placed.fact.id for placed in self.inputs.placed_facts() if not placed.fact.hidden}
        return {line.id: line.text for line in lines if line.role == self.subject.line.role and line.id in visible}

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
