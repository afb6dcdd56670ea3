"""Every proposal as an experiment: what it was expected to gain, what it gained, and what came of it."""

from collections.abc import Container, Iterable
from datetime import datetime
from typing import Literal
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse

from feedback.follow_up.verifying import NEW_POSTINGS
from feedback.insights.figures import Figure
from feedback.models import Evaluation, Proposal, Verification
from pool.models import Candidate, undone_revisions
from pool.schema.base import Value

Outcome = Literal["waiting", "rejected", "applied", "verified", "no_clear_effect", "harmful", "reverted"]
# Scenarios score from 0 to 1, and people read points out of 100.
POINTS = 100

_AFTER_VERIFYING: dict[str, Outcome] = {
    Verification.Outcome.HELPED: "verified",
    Verification.Outcome.UNCLEAR: "no_clear_effect",
    Verification.Outcome.HARMED: "harmful",
}


class Experiment(Value):
    id: UUID
    summary: str
    kind: str
    author: str
    created_at: datetime
    outcome: Outcome
    # Empty unless the proposal is tuning.
    verdict: str
    unproven: bool
    revision: int | None
    expected: Figure
    # Only an edit that was applied can have one.
    observed: Figure | None
    records: str


def newest_first(candidate: Candidate) -> QuerySet[Proposal]:
    """With their evaluations and verifications, in a fixed number of queries."""
    heavy = ("edits_json", "revision__inputs_json", "revision__edits_json", "revision__verification__cases")
    proposals = candidate.proposals.select_related("revision__verification").defer(*heavy)
    return proposals.prefetch_related("evaluations").order_by("-created_at", "pk")


def experiments_of(proposals: Iterable[Proposal]) -> list[Experiment]:
    """The proposals must all be for one candidate."""
    listed = list(proposals)
    undone = undone_revisions(listed[0].candidate_id) if listed else {}
    return [_experiment(proposal, undone) for proposal in listed]


def _experiment(proposal: Proposal, undone: Container[int]) -> Experiment:
    evaluation, revision = proposal.latest_evaluation, proposal.revision
    verification: Verification | None = getattr(revision, "verification", None)
    outcome = _outcome(proposal, verification, undone)
    is_checked = revision is not None and (verification is not None or outcome != "reverted")
    return Experiment(
        id=proposal.pk,
        summary=proposal.summary,
        kind=proposal.kind,
        author=proposal.author,
        created_at=proposal.created_at,
        outcome=outcome,
        verdict=_verdict(evaluation) if evaluation and proposal.kind == Proposal.Kind.TUNING else "",
        unproven=proposal.unproven,
        revision=revision.number if revision else None,
        expected=_expected(evaluation),
        observed=_observed(verification) if is_checked else None,
        records=reverse("proposal", args=[proposal.pk]),
    )


def _outcome(proposal: Proposal, verification: Verification | None, undone: Container[int]) -> Outcome:
    if proposal.revision is None:
        return "waiting" if proposal.status == Proposal.Status.PENDING else "rejected"
    if proposal.revision.number in undone:
        return "reverted"
    return _AFTER_VERIFYING.get(verification.outcome, "applied") if verification else "applied"


def _verdict(evaluation: Evaluation) -> str:
    if evaluation.blocked:
        return "blocked"
    if evaluation.verdict == "inconclusive" and evaluation.unconfirmed:
        return "unconfirmed"
    development = evaluation.development
    is_promising = evaluation.verdict == "inconclusive" and development and development.promising
    return "promising" if is_promising else evaluation.verdict


def _expected(evaluation: Evaluation | None) -> Figure:
    if evaluation is None or evaluation.status == Evaluation.Status.RUNNING:
        gain, detail = None, "Its test on past jobs hasn't finished."
    elif evaluation.status == Evaluation.Status.INCOMPLETE:
        gain, detail = None, f"Its test is incomplete. {evaluation.error}"
    elif evaluation.mean_gain is None:
        gain, detail = None, "It needs 1 reviewed job to be tested on, and had none."
    else:
        gain, detail = evaluation.mean_gain * POINTS, evaluation.sentence
    return Figure(name="On past jobs", basis="expected", unit="points", value=gain, detail=detail)


def _observed(verification: Verification | None) -> Figure:
    gain = verification.observed * POINTS if verification and verification.observed is not None else None
    detail = verification.summary if verification else f"It needs {NEW_POSTINGS} jobs that arrive after the edit."
    return Figure(name="On new jobs", unit="points", value=gain, detail=detail)
