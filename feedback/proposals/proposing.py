"""Making a proposal, and telling when it no longer fits the set-up."""

from collections.abc import Iterable, Sequence

from django.db import transaction

from feedback.evaluation.development import queue_evaluation
from feedback.models import Feedback, Proposal
from feedback.proposals.overclaims import refuse_overclaims
from pool.edits import EDITS, Edit, StaleEditError, apply, bind
from pool.errors import UserError
from pool.models import Revision
from pool.revisions import current_revision, explain_stale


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
    # The replaced values are read from `base`, whatever the sender says they are.
    bound = bind((edit.changed(replaces=None) for edit in edits), base.inputs)
    kinds = sorted({edit.kind() for edit in bound})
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
    """Why a pending proposal can no longer be applied, or None."""
    if proposal.status != Proposal.Status.PENDING:
        return None
    try:
        apply(proposal.edits, current_revision(proposal.candidate).inputs)
    except StaleEditError as error:
        return explain_stale(error, proposal.candidate)
    except UserError as error:
        return str(error)
    return None
