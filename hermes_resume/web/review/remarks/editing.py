"""Editing on the page: words, and which lines print in what order, for this job, for jobs like it, or always."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from django import forms

from feedback.models import Feedback
from feedback.reviews.teaching import conditions_like, this_job
from hermes_resume.engine.select.lessons import facts_retold
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.resume import Line
from hermes_resume.web.forms import LineField
from hermes_resume.web.review.remarks.base import RemarkForm
from hermes_resume.web.review.remarks.lessons import TeachingForm
from hermes_resume.web.review.remarks.lines import LineForm, Reword
from pool.edits import Edit
from pool.schema.policy import Condition


class PageEdit(TeachingForm):
    is_a_page_edit = True

    def prepare(self) -> None:
        super().prepare()
        choices = [(scope, words[0].upper() + words[1:]) for scope, (words, _) in self.scopes.items()]
        self.fields["scope"] = forms.ChoiceField(
            label="Use it", choices=choices, initial="job", widget=forms.RadioSelect
        )

    @cached_property
    def scopes(self) -> dict[str, tuple[str, Condition]]:
        scopes = {"job": ("for this job only", this_job(self.subject.run.posting.value))}
        words, like = next(iter(conditions_like(self.subject.report, self.inputs.profile).items()))
        if like != Condition():
            scopes["like"] = (f"for jobs like this ({words.removeprefix('for ')})", like)
        return scopes | {"always": ("always", Condition())}

    @property
    def condition(self) -> Condition:
        return self.scopes[self.cleaned_data["scope"]][1]

    @property
    def scope_in_words(self) -> str:
        return f", {self.scopes[self.cleaned_data['scope']][0]}"


class EditLine(PageEdit, Reword):
    slug = "edit"
    shortcut = "e"
    title = "Edit this line"
    explanation = ""
    label = "Your words"


class EditProfileText(PageEdit, RemarkForm):
    slug = "edit"
    target = Feedback.Target.SELECTION
    edits_in_place = True
    part: ClassVar[str]

    def printed(self) -> str:
        """With any change since the run."""
        return str(getattr(self.for_this_job(self.subject.inputs).profile, self.part))

    def prepare(self) -> None:
        self.fields["text"].initial = self.printed()
        super().prepare()

    @property
    def offered_facts(self) -> list[str]:
        return list(self.data.getlist("facts")) if hasattr(self.data, "getlist") else []

    def check(self) -> None:
        for key in self.offered_facts:
            then, now = (inputs.find_fact(key) for inputs in (self.subject.run.revision.inputs, self.inputs))
            if not (then and now) or now.fact.hidden or then.fact.text != now.fact.text:
                raise forms.ValidationError("A line that it rests on has changed since. Rerun the job first.")
        is_same = self.cleaned_data["text"] == getattr(self.for_this_job(self.inputs).profile, self.part)
        if is_same and not self.widens(self.part):
            raise forms.ValidationError("Change the text first: it still reads as it did.")
        if skill := Limits(self.inputs).barred_skill(self.cleaned_data["text"]):
            raise forms.ValidationError(f"It names {skill}, which the profile says never to claim.")

    def edits(self) -> Sequence[Edit]:
        text = self.cleaned_data["text"]
        retold = (fact.id for fact in facts_retold(text, self.for_this_job(self.inputs)))
        return self.teach(self.part, text=text, facts=list(dict.fromkeys([*self.offered_facts, *retold])))

    def comment(self) -> str:
        return f"Change the {self.part}{self.scope_in_words}"


class EditHeadline(EditProfileText):
    title = "Edit the headline"
    part = "headline"
    text = LineField(label="Your headline", max_length=200, rows=2)


class EditSummary(EditProfileText):
    title = "Edit the summary"
    part = "summary"
    text = LineField(label="Your words", rows=5)

    def printed(self) -> str:
        """A summary that a model wrote is only in the report, not in the set-up."""
        resume = self.subject.report.resume
        return super().printed() or (resume.summary if resume else "")


class Arrange(PageEdit, LineForm):
    slug = "arrange"
    shortcut = "o"
    title = "Choose and order the lines"
    explanation = "If you leave a line out, the next best may take its room."
    target = Feedback.Target.SELECTION

    @cached_property
    def printed(self) -> list[str]:
        return [line.id for line in self.subject.report.lines if line.id in self.lines]

    @cached_property
    def lines(self) -> dict[str, Line]:
        """Those of the selected line's role that may print, by id, with the printed ones first."""
        report, limits = self.subject.report, Limits(self.inputs)
        visible = {placed.fact.id for placed in self.inputs.placed_facts() if not placed.fact.hidden}
        return {
            line.id: line
            for line in (*report.lines, *(runner_up.line for runner_up in report.runners_up))
            if line.role == self.subject.line.role and line.id in visible and not limits.barred_skill(line.text)
        }

    def prepare(self) -> None:
        # A browser sends the ticked boxes in the order that they stand in.
        choices = [(key, line.text) for key, line in self.lines.items()]
        self.fields["lines"] = forms.MultipleChoiceField(choices=choices, initial=self.printed, required=False)
        super().prepare()

    def rows(self) -> list[tuple[Line, bool]]:
        ticked = [key for key in self["lines"].value() if key in self.lines]
        return [(self.lines[key], key in ticked) for key in dict.fromkeys((*ticked, *self.lines))]

    @property
    def ticked(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["lines"]))

    def check(self) -> None:
        if self.ticked == self.printed:
            raise forms.ValidationError("Tick, untick or move a line first.")

    def edits(self) -> Sequence[Edit]:
        edits: list[Edit] = []
        for key in self.lines:
            if (key in self.ticked) != (key in self.printed):
                edits += self.teach("prefer_fact" if key in self.ticked else "avoid_fact", fact=key)
        if len(self.ticked) > 1 and self.ticked != [key for key in self.printed if key in self.ticked]:
            edits += self.teach("order", facts=self.ticked)
        return edits

    def comment(self) -> str:
        return (
            f"Choose and order the lines of {self.subject.sources[0].entry.label or 'a section'}{self.scope_in_words}"
        )
