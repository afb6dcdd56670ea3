"""Where an applied proposal's follow-up stands, for a page or the API."""

from typing import NamedTuple

from feedback.follow_up.cases import Observation, observations_in
from feedback.follow_up.verifying import NEW_POSTINGS, expected_gain, postings_since
from feedback.models import Proposal, Verification
from pool.models import Revision


class FollowUp(NamedTuple):
    outcome: str
    label: str
    summary: str
    expected: float | None
    observed: float | None = None
    settled: bool = False
    cases: tuple[Observation, ...] = ()
    revert_proposal: Proposal | None = None


def follow_up_of(revision: Revision) -> FollowUp | None:
    """None for a revision that isn't followed up: a direct edit, an import or a revert."""
    if revision.reverts_id or not Proposal.objects.filter(revision=revision).exists():
        return None
    is_undone = revision.undone_by is not None
    if found := Verification.objects.filter(revision=revision).select_related("revert_proposal").first():
        return FollowUp(
            outcome=found.outcome,
            label=found.get_outcome_display(),
            summary=found.summary,
            expected=found.expected,
            observed=found.observed,
            settled=found.settled or is_undone,
            cases=tuple(observations_in(found.cases)),
            revert_proposal=found.revert_proposal,
        )
    if is_undone:
        outcome, why = Verification.Outcome.NOT_MEASURED, "It was undone before it could be checked."
        return FollowUp(outcome.value, outcome.label, why, expected_gain(revision), settled=True)
    ran = postings_since(revision).count()
    waiting = f"It is checked when {NEW_POSTINGS} new postings have run: {ran} so far."
    summary = (
        waiting if ran < NEW_POSTINGS else f"{NEW_POSTINGS} new postings have run, so it is checked within the hour."
    )
    return FollowUp("waiting", "Not measured yet", summary, expected_gain(revision))
