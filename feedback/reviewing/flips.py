"""The smallest edits that turn a skip into a pass, or a pass into a skip. Each is tried before it is offered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from feedback.reviewing.remedies import Remedy, exclusions, remedies_for
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.matching import Screening
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report
from hermes_resume.runs.models import JobPosting, Run
from pool.edits import apply
from pool.errors import UserError
from pool.schema.inputs import Inputs

# A job that fails more rules than this is a different job, not a wrong skip.
_MOST_REMEDIES = 4
RECENT_JOBS = 25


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


def also_flipped(run: Run, remedies: Sequence[Remedy]) -> dict[str, list[Flipped]]:
    """By each remedy's label, which of the candidate's other recent jobs it would decide the other way."""
    before = run.revision.inputs
    challengers = {remedy.label: apply(remedy.edits, before) for remedy in remedies}
    flipped: dict[str, list[Flipped]] = {label: [] for label in challengers}
    others = JobPosting.objects.filter(candidate_id=run.posting.candidate_id).exclude(pk=run.posting_id)
    for job in others.select_related("latest_run").order_by("-created_at")[:RECENT_JOBS]:
        report = job.latest_run.report if job.latest_run else None
        if report is None or report.reading is None:
            continue
        # Its own run may have used another revision, whose doing is not the remedy's.
        without = _decision(before, job.value, report)
        for label, inputs in challengers.items():
            if (decision := _decision(inputs, job.value, report)) != without:
                flipped[label].append(Flipped(job, decision))
    return flipped


def _decision(inputs: Inputs, posting: Posting, report: Report) -> str:
    screening = assess(inputs, posting, report.options, report.reading).screening
    assert screening is not None
    return screening.decision
