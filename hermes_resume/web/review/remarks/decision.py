"""Remarks on the decision to pass or skip a job."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from django import forms
from django.utils import timezone

from feedback.models import Feedback
from feedback.reviews.flips import Flipped, also_flipped, other_active_jobs, ways_to_flip
from feedback.reviews.remedies import Remedy
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.report import Report
from hermes_resume.web.review.remarks.base import RemarkForm
from pool.edits import Edit

# More than these take long enough that the form opens first, and their results follow.
_JOBS_TRIED_AT_ONCE = 50


class FlipForm(RemarkForm):
    target = Feedback.Target.PREFILTER
    explanation = "Each of these was tried on this posting, and changes the decision. The smallest is first."
    wanted: ClassVar[str]
    # What it says if the decision is as wanted already, and if nothing on offer would make it so.
    already: ClassVar[str]
    no_way: ClassVar[str]
    way = forms.ChoiceField(label="The change", widget=forms.RadioSelect)

    @cached_property
    def report_now(self) -> Report:
        """The run's own decision may rest on inputs that have changed since."""
        return assess(self.inputs, self.subject.run.pinned_posting, self.subject.report.options)

    @cached_property
    def flips(self) -> dict[str, Remedy]:
        found = ways_to_flip(self.inputs, self.subject.run.pinned_posting, self.report_now)
        return {flip.label: flip for flip in found}

    @cached_property
    def obstacle(self) -> str:
        screening = self.report_now.screening
        assert screening is not None
        if screening.decision == self.wanted:
            return self.already
        return "" if self.flips else " ".join([*(reason.detail for reason in screening.reasons), self.no_way])

    @cached_property
    def other_jobs(self) -> int:
        return other_active_jobs(self.subject.run.posting).count()

    @property
    def is_slow_to_try(self) -> bool:
        return self.other_jobs > _JOBS_TRIED_AT_ONCE

    def ways(self) -> dict[str, list[Flipped]]:
        remedies = list(self.flips.values())
        return also_flipped(self.subject.run.posting, self.inputs, remedies, today=timezone.localdate())

    def prepare(self) -> None:
        self.offer("way", [(label, label) for label in self.flips])

    def is_offered(self) -> bool:
        return self.subject.report.screening is not None

    def edits(self) -> Sequence[Edit]:
        return self.flips[self.cleaned_data["way"]].edits

    def comment(self) -> str:
        return f"{self.title}. {self.cleaned_data['way']}"


class ShouldPass(FlipForm):
    slug = "should-pass"
    title = "This job should have passed"
    wanted = "pass"
    already = "Changes since this run, or in your review, make it pass already. Rerun it once they are approved."
    no_way = (
        "No small change lifts that. Change what the candidate is looking for, below or in the profile, "
        "or choose “Make a resume anyway”."
    )


class ShouldSkip(FlipForm):
    slug = "should-skip"
    title = "This job should have been skipped"
    wanted = "skip"
    already = "Changes since this run, or in your review, skip it already. Rerun it once they are approved."
    no_way = "No small change would skip it. Archive the job instead."
