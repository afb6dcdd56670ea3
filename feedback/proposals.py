"""Making and deciding proposals. Only `approve` changes a candidate's inputs."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from feedback.inbox import mark_reviewed
from feedback.models import Proposal
from feedback.overclaims import refuse_overclaims
from pool.edits import EDITS, Edit, StaleEditError, apply, bind, kind_of
from pool.errors import ConflictError, UserError
from pool.models import Revision
from pool.revisions import apply_edits, current_revision, explain_stale


def propose(base: Revision, edits: Sequence[Edit], *, author: str, summary: str) -> Proposal:
    """`base` is the revision that the author was looking at: the edits record the values that they replace in it."""
    # What a sender says it replaces is not taken on trust.
    bound = bind((edit.changed(replaces=None) for edit in edits), base.inputs)
    kinds = sorted({kind_of(edit) for edit in bound})
    if len(kinds) != 1:
        raise UserError(f"A proposal holds edits of one kind, and these are {' and '.join(kinds)}. Send them apart.")
    refuse_overclaims(bound, base.inputs)
    return Proposal.objects.create(
        candidate=base.candidate,
        base=base,
        kind=kinds[0],
        edits_json=EDITS.dump_json(bound).decode(),
        summary=summary,
        author=author,
    )


def why_stale(proposal: Proposal) -> str | None:
    try:
        apply(proposal.edits, current_revision(proposal.candidate).inputs)
    except StaleEditError as error:
        return explain_stale(error, proposal.candidate)
    except UserError as error:
        return str(error)
    return None


@transaction.atomic
def approve(proposal: Proposal, *, author: str, reason: str = "") -> Revision:
    _lock_while_pending(proposal)
    proposal.revision = apply_edits(
        proposal.candidate,
        proposal.edits,
        author=author,
        reason=reason or proposal.summary,
        feedback_ids=[str(pk) for pk in proposal.feedback.values_list("pk", flat=True)],
    )
    _decide(proposal, Proposal.Status.APPROVED, author, reason)
    return proposal.revision


@transaction.atomic
def reject(proposal: Proposal, *, author: str, reason: str = "") -> None:
    _lock_while_pending(proposal)
    _decide(proposal, Proposal.Status.REJECTED, author, reason)


def _lock_while_pending(proposal: Proposal) -> None:
    proposal.refresh_from_db(from_queryset=Proposal.objects.select_for_update())
    if proposal.status != Proposal.Status.PENDING:
        raise ConflictError(f"This proposal was already {proposal.status} by {proposal.decided_by}.")


def _decide(proposal: Proposal, status: Proposal.Status, author: str, reason: str) -> None:
    proposal.status = status
    proposal.decided_by = author
    proposal.decided_at = timezone.now()
    proposal.decision_reason = reason
    proposal.save()
    outcome = f"Approved as revision {proposal.revision.number}." if proposal.revision else "Rejected."
    mark_reviewed(proposal.feedback.all(), author=author, summary=f"{outcome} {reason}".strip())
