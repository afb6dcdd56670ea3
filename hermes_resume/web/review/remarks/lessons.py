"""Remarks that become lessons, which later resumes follow."""

from collections.abc import Sequence

from django import forms

from feedback.models import Feedback
from feedback.reviews.teaching import conditions_like, replaced_by, teach
from hermes_resume.engine.select.lessons import for_job
from hermes_resume.web.forms import LineField
from hermes_resume.web.review.remarks.base import RemarkForm
from pool.edits import AddLesson, Edit
from pool.schema.inputs import Inputs
from pool.schema.policy import Condition, Lesson


class TeachingForm(RemarkForm):
    """Its change shows on this job, in place of whatever a lesson said about the same thing."""

    @property
    def condition(self) -> Condition:
        return Condition()

    @property
    def scope_in_words(self) -> str:
        return ""

    def for_this_job(self, inputs: Inputs) -> Inputs:
        return for_job(inputs, self.subject.reading)

    def teach(self, kind: str, **content: object) -> list[Edit]:
        return teach(self._lesson(kind, **content), self.inputs, self.subject.reading)

    def widens(self, kind: str, **content: object) -> bool:
        """Whether it would replace a lesson that applies to other jobs than those the form names."""
        replaced = replaced_by(self._lesson(kind, **content), self.inputs, self.subject.reading)
        return any(old.when != self.condition for old in replaced)

    def _lesson(self, kind: str, **content: object) -> Lesson:
        return AddLesson.model_validate({"lesson": {"kind": kind, "when": self.condition, **content}}).lesson


class LessonForm(RemarkForm):
    target = Feedback.Target.SELECTION
    scope = forms.ChoiceField(label="When")

    def prepare(self) -> None:
        self.conditions = conditions_like(self.subject.report, self.subject.inputs.profile)
        self.offer("scope", [(words, words[0].upper() + words[1:]) for words in self.conditions])

    def scope_in_words(self) -> str:
        return str(self.cleaned_data["scope"])

    def lesson(self, kind: str, **content: str) -> Edit:
        when = self.conditions[self.scope_in_words()]
        return AddLesson.model_validate({"lesson": {"kind": kind, "when": when, **content}})


class TeachStyle(LessonForm):
    slug = "style"
    title = "Always, or never, write like this"
    repeats = True
    explanation = "Guides a model's wording, if one is set up. The candidate's own sentences print as they are."
    field_order = ["kind", "text"]
    kind = forms.ChoiceField(
        label="The rule",
        choices=[("instruction", "Always follow this"), ("avoid_phrase", "Never use this phrase")],
        initial="instruction",
        widget=forms.RadioSelect,
    )
    text = LineField(label="The instruction or phrase", rows=2)

    def prepare(self) -> None:
        super().prepare()
        self.fields["scope"].initial = list(self.conditions)[-1]

    def edits(self) -> Sequence[Edit]:
        return [self.lesson(self.cleaned_data["kind"], text=self.cleaned_data["text"])]

    def comment(self) -> str:
        verb = "Always" if self.cleaned_data["kind"] == "instruction" else "Never write"
        return f"{verb} “{self.cleaned_data['text']}” {self.scope_in_words()}"
