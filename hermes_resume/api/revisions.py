"""The routes that decide what a candidate's set-up becomes."""

from datetime import datetime
from typing import Any
from uuid import UUID

from ninja import Router, Schema

from feedback.models import Proposal
from feedback.proposals.deciding import approve, reject
from feedback.proposals.saving import save_revert
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_proposal, find_revision
from hermes_resume.api.schemas import FilledRemark, Remark, Success
from pool.schema.base import Value

router = Router(tags=["Revisions"], auth=Key(Scope.OPERATE))


class Decision(Value):
    reason: Remark | None = None


class Reversal(Value):
    reason: FilledRemark


class ProposalOut(Schema):
    id: UUID
    kind: Proposal.Kind
    status: Proposal.Status
    summary: str
    author: str
    proposer: str
    expected: str
    unproven: bool
    created_at: datetime


class RevisionOut(Schema):
    number: int
    author: str
    reason: str
    created_at: datetime


class ProposalReply(Success):
    proposal: ProposalOut


class RevisionReply(Success):
    revision: RevisionOut


class ApprovalReply(ProposalReply, RevisionReply):
    pass


@router.post("proposals/{uuid:proposal_id}/approve", response=ApprovalReply)
def approve_proposal(request: KeyedRequest, proposal_id: UUID, decision: Decision | None = None) -> dict[str, Any]:
    """409 if the proposal is stale or decided, or is tuning that is blocked or that needs a `reason` and has none."""
    proposal = find_proposal(request, proposal_id)
    revision = approve(proposal, author=request.auth.author, reason=_reason(decision))
    return {"proposal": proposal, "revision": revision}


@router.post("proposals/{uuid:proposal_id}/reject", response=ProposalReply)
def reject_proposal(request: KeyedRequest, proposal_id: UUID, decision: Decision | None = None) -> dict[str, Any]:
    proposal = find_proposal(request, proposal_id)
    reject(proposal, author=request.auth.author, reason=_reason(decision))
    return {"proposal": proposal}


@router.post("revisions/{int:number}/revert", response=RevisionReply)
def revert_revision(request: KeyedRequest, number: int, reversal: Reversal) -> dict[str, Any]:
    """Makes a new revision that undoes this one. 409 if its values have changed again since."""
    revision = find_revision(request, number)
    return {"revision": save_revert(revision, author=request.auth.author, reason=reversal.reason)}


def _reason(decision: Decision | None) -> str:
    return (decision and decision.reason) or ""
