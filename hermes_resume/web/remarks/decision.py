"""Remarks on the decision to pass or skip a job."""

from collections.abc import Sequence
from functools import cached_property

from django import forms

from feedback.models import Feedback
from feedback.reviewing.flips import RECENT_JOBS, Flipped, also_flipped, ways_to_flip
from feedback.reviewing.remedies import Remedy
from hermes_resume.web.remarks.base import RemarkForm
from pool.edits import Edit


class FlipForm(RemarkForm):
    target = Feedback.Target.PREFILTER
    explanation = "Each of these was tried on this posting, and changes the decision. The smallest is first."
    recent_jobs = RECENT_JOBS
    way = forms.ChoiceField(label="The change", widget=forms.RadioSelect)

    @cached_property
    def flips(self) -> dict[str, Remedy]:
        found = ways_to_flip(self.subject.inputs, self.subject.run.posting.value, self.subject.report)
        return {flip.label: flip for flip in found}

    def ways(self) -> dict[str, list[Flipped]]:
        return also_flipped(self.subject.run, list(self.flips.values()))

    def prepare(self) -> None:
        self.offer("way", [(label, label) for label in self.flips])

    def is_offered(self) -> bool:
        return bool(self.flips)

    def edits(self) -> Sequence[Edit]:
        return self.flips[self.cleaned_data["way"]].edits

    def comment(self) -> str:
        return f"{self.title}. {self.cleaned_data['way']}"


class ShouldPass(FlipForm):
    slug = "should-pass"
    title = "This job should have passed"


class ShouldSkip(FlipForm):
    slug = "should-skip"
    title = "This job should have been skipped"
