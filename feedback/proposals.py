"""Making and deciding proposals. Only `approve` changes a candidate's inputs."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone

from feedback import scenarios
from feedback.afterwards.schedule import keep_watch
from feedback.evaluations import is_stale, queue_evaluation
from feedback.inbox import mark_reviewed
from feedback.models import Feedback, Proposal
from feedback.overclaims import refuse_overclaims
from feedback.rejected_wording import rule_against
from hermes_resume.engine.endpoint import configured_model
from pool.edits import EDITS, Edit, StaleEditError, apply, bind, kind_of
from pool.errors import ConflictError, UserError
from pool.models import Revision
from pool.revisions import apply_edits, current_revision, explain_stale, locked_revision


@transaction.atomic
def propose(
    base: Revision,
    edits: Sequence[Edit],
    *,
    author: str,
    summary: str,
    proposer: str = "",
    evidence: Iterable[Feedback] = (),
    prompted_by: Iterable[str] = (),
    expected: str = "",
) -> Proposal:
    """`base` is the revision that the author was looking at: the edits record the values that they replace in it."""
    # What a sender says it replaces is not taken on trust.
    bound = bind((edit.changed(replaces=None) for edit in edits), base.inputs)
    kinds = sorted({kind_of(edit) for edit in bound})
    if len(kinds) != 1:
        raise UserError(f"A proposal holds edits of one kind, and these are {' and '.join(kinds)}. Send them apart.")
    refuse_overclaims(bound, base.inputs)
    proposal = Proposal.objects.create(
        candidate=base.candidate,
        base=base,
        kind=kinds[0],
        edits_json=EDITS.dump_json(bound).decode(),
        summary=summary,
        author=author,
        proposer=proposer,
        prompted_by=[str(scenario_id) for scenario_id in prompted_by],
        expected=expected,
    )
    proposal.evidence.set(evidence)
    queue_evaluation(proposal)
    return proposal


def why_stale(proposal: Proposal) -> str | None:
    """Only one that is pending can be."""
    if proposal.status != Proposal.Status.PENDING:
        return None
    try:
        apply(proposal.edits, current_revision(proposal.candidate).inputs)
    except StaleEditError as error:
        return explain_stale(error, proposal.candidate)
    except UserError as error:
        return str(error)
    return None


def is_proven(proposal: Proposal) -> bool:
    evaluation = proposal.latest_evaluation
    return evaluation is not None and evaluation.verdict == "improved" and not is_stale(evaluation)


def why_blocked(proposal: Proposal) -> str:
    """What no reason can override. Truth and repairs are never blocked."""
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
    # Only now: a rollback wouldn't take it off the object that the caller goes on to show.
    proposal.unproven = unproven
    _decide(proposal, Proposal.Status.APPROVED, author, reason)
    keep_watch(proposal.candidate)
    return proposal.revision


@transaction.atomic
def reject(proposal: Proposal, *, author: str, reason: str = "") -> None:
    current = locked_revision(proposal.candidate)
    _lock_while_pending(proposal)
    _decide(proposal, Proposal.Status.REJECTED, author, reason)
    rule_against(proposal, current.inputs)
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
