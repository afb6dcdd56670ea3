"""Approving and rejecting proposals."""

from django.db import transaction
from django.utils import timezone

from feedback.evaluation import scenarios
from feedback.evaluation.development import is_stale
from feedback.follow_up.schedule import schedule_follow_up
from feedback.models import Proposal
from feedback.proposals.inbox import mark_reviewed
from feedback.proposals.proposing import why_stale
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.runs.wording import record_rulings
from pool.edits import RewordFact
from pool.errors import ConflictError
from pool.models import Revision
from pool.revisions import apply_edits, locked_revision
from pool.schema.inputs import Inputs


def _reject_wordings(proposal: Proposal, now: Inputs) -> None:
    """Record the rejection for each wording in the proposal, so that later runs respect it.

    A wording that it would have added is rejected, unless the evidence or another waiting proposal has it. A wording
    that it would have withdrawn is accepted.
    """
    if not (edits := _rewordings(proposal)):
        return
    others = proposal.candidate.proposals.filter(status=Proposal.Status.PENDING).exclude(pk=proposal.pk)
    waiting = {(edit.fact, edit.text) for other in others for edit in _rewordings(other)}
    stored = {fact.id: fact.wording for *_, fact in now.placed_facts()}
    accepted = {}
    for edit in edits:
        wording = stored.get(edit.fact, "")
        if edit.text != wording and (edit.fact, edit.text) not in waiting:
            accepted[edit.fact, edit.text or wording] = not edit.text
    record_rulings(proposal.candidate_id, accepted, author=proposal.decided_by)


def _rewordings(proposal: Proposal) -> list[RewordFact]:
    return [edit for edit in proposal.edits if isinstance(edit, RewordFact)]


def is_proven(proposal: Proposal) -> bool:
    evaluation = proposal.latest_evaluation
    return evaluation is not None and evaluation.verdict == "improved" and not is_stale(evaluation)


def why_blocked(proposal: Proposal) -> str:
    """Why it can't be approved even with a reason, or nothing. Only tuning is ever blocked."""
    if proposal.kind != Proposal.Kind.TUNING:
        return ""
    finished = [evaluation for evaluation in proposal.evaluations.all() if evaluation.finished_at]
    if any(evaluation.blocked for evaluation in finished):
        return "This change can't be approved: with it, a resume makes a claim that the evidence doesn't support."
    # Without a model, every line is one that a person wrote or approved.
    if configured_model() and (not finished or is_stale(finished[0], whatever_the_suite=True)):
        return "This change is still being tested for unsupported claims. Approve it when that has finished."
    return ""


@transaction.atomic
def approve(proposal: Proposal, *, author: str, reason: str = "") -> Revision:
    locked_revision(proposal.candidate)
    _lock_while_pending(proposal)
    unproven = proposal.kind == Proposal.Kind.TUNING and not is_proven(proposal)
    if proposal.kind == Proposal.Kind.TUNING:
        if obstacle := why_stale(proposal) or why_blocked(proposal):
            raise ConflictError(obstacle)
        if unproven and not reason.strip():
            raise ConflictError(
                "This tuning hasn't been shown to improve anything, so it needs a reason. "
                "Give one to apply it marked as unproven, or let it pass the final test first."
            )
    proposal.revision = apply_edits(
        proposal.candidate,
        proposal.edits,
        author=author,
        reason=reason or proposal.summary,
        feedback_ids=[str(pk) for pk in proposal.feedback.values_list("pk", flat=True)],
        reverts=proposal.undoes.revision if hasattr(proposal, "undoes") else None,
    )
    # Set last, because a rollback wouldn't undo it on the object that the caller goes on to show.
    proposal.unproven = unproven
    _decide(proposal, Proposal.Status.APPROVED, author, reason)
    schedule_follow_up(proposal.candidate)
    return proposal.revision


@transaction.atomic
def reject(proposal: Proposal, *, author: str, reason: str = "") -> None:
    current = locked_revision(proposal.candidate)
    _lock_while_pending(proposal)
    _decide(proposal, Proposal.Status.REJECTED, author, reason)
    _reject_wordings(proposal, current.inputs)
    scenarios.withdraw(proposal.candidate, proposal.statements.all())


def _lock_while_pending(proposal: Proposal) -> None:
    proposal.refresh_from_db(from_queryset=Proposal.objects.select_for_update(no_key=True))
    if proposal.why_closed:
        raise ConflictError(proposal.why_closed)


def _decide(proposal: Proposal, status: Proposal.Status, author: str, reason: str) -> None:
    proposal.status = status
    proposal.decided_by = author
    proposal.decided_at = timezone.now()
    proposal.decision_reason = reason
    proposal.save()
    outcome = f"Approved as revision {proposal.revision.number}." if proposal.revision else "Rejected."
    mark_reviewed(proposal.feedback.all(), author=author, summary=f"{outcome} {reason}".strip())
