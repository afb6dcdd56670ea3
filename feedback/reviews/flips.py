"""The smallest edits that turn a skip into a pass, or a pass into a skip. Each is tried before it is offered."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from feedback.history.replay import reusable_reading
from feedback.reviews.remedies import Remedy, exclusions, remedies_for
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.matching import Screening
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report, RunOptions
from hermes_resume.jobs.models import JobPosting, Shelf
from pool.edits import apply
from pool.errors import UserError
from pool.schema.inputs import Inputs

# A job that fails more rules than this is a different job, not a wrong skip.
_MOST_REMEDIES = 4


class Flipped(NamedTuple):
    posting: JobPosting
    # "pass" or "skip"
    decision: str


def ways_to_flip(inputs: Inputs, posting: Posting, report: Report) -> list[Remedy]:
    """Smallest first."""
    if report.screening is None or report.reading is None:
        return []

    def screened(remedy: Remedy) -> Screening | None:
        try:
            return assess(apply(remedy.edits, inputs), posting, report.options, report.reading).screening
        except UserError:
            return None

    def passes(screening: Screening, so_far: Remedy, depth: int) -> Iterator[Remedy]:
        """Lifting one rule can leave others, and can bring a new one into play."""
        for remedy in remedies_for(screening.reasons[0], apply(so_far.edits, inputs)):
            joined = Remedy(f"{so_far.label} {remedy.label}".strip(), (*so_far.edits, *remedy.edits))
            after = screened(joined)
            if after and after.decision == "pass":
                yield joined
            elif after and depth < _MOST_REMEDIES:
                yield from passes(after, joined, depth + 1)

    if report.screening.decision == "skip":
        return sorted(passes(report.screening, Remedy("", ()), 1), key=lambda remedy: len(remedy.edits))
    return [remedy for remedy in exclusions(report, inputs) if (after := screened(remedy)) and after.decision == "skip"]


def other_active_jobs(job: JobPosting) -> QuerySet[JobPosting]:
    """This includes jobs that haven't run yet, which a change will affect first."""
    return JobPosting.objects.filter(candidate_id=job.candidate_id, shelf=Shelf.ACTIVE).exclude(pk=job.pk)


def also_flipped(
    job: JobPosting, before: Inputs, remedies: Sequence[Remedy], *, today: date
) -> dict[str, list[Flipped]]:
    """By each remedy's label, which of the candidate's other active jobs it would decide the other way."""
    challengers = {remedy.label: apply(remedy.edits, before) for remedy in remedies}
    flipped: dict[str, list[Flipped]] = {label: [] for label in challengers}
    options = RunOptions(as_of=today)
    for other in other_active_jobs(job).select_related("latest_run").order_by("-created_at").iterator(100):
        reading = reusable_reading(other.latest_run) or read_posting(other.value)
        # Screened afresh, since its own run may have used another revision.
        without = _decision(assess(before, other.value, options, reading))
        for label, inputs in challengers.items():
            if (decision := _decision(assess(inputs, other.value, options, reading))) != without:
                flipped[label].append(Flipped(other, decision))
    return flipped


def _decision(report: Report) -> str:
    assert report.screening is not None
    return report.screening.decision
