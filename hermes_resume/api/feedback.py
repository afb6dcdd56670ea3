from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Router, Schema, Status
from ninja.errors import AuthorizationError
from pydantic import Field

from feedback.evaluation.judging.scenario import Expectation
from feedback.models import Feedback
from feedback.proposals.inbox import close_remark
from feedback.reviews.remarks import give_feedback, remark_on_pushed
from hermes_resume.accounts.models import Scope
from hermes_resume.accounts.permissions import key_may_close_remarks
from hermes_resume.api.access import Key, KeyedRequest, find_run
from hermes_resume.api.paging import Limit
from hermes_resume.api.schemas import AgentBody, Edits, FilledRemark, Remark, Success
from pool.schema.base import Value

router = Router(tags=["Feedback"], auth=Key(Scope.REVIEW))


class FeedbackIn(Value):
    generated_resume_id: UUID
    comment: FilledRemark
    rating: Annotated[int, Field(strict=True, ge=1, le=5)] | None = None
    target: Feedback.Target | None = None
    edits: Edits | None = None
    expect: Expectation | None = None


class FeedbackOut(Schema):
    id: UUID
    status: str
    proposal_id: UUID | None


class FeedbackReply(Success):
    feedback: FeedbackOut


class ReviewIn(AgentBody):
    status: Literal["reviewed"]
    review_summary: Remark
    action_items: Annotated[list[Remark], Field(max_length=100)] | Remark | None = None


class PendingOut(FeedbackOut):
    # Null once its job is deleted.
    generated_resume_id: UUID | None
    comment: str
    rating: int | None
    target: str
    author: str
    created_at: datetime

    @staticmethod
    def resolve_generated_resume_id(remark: Feedback) -> UUID | None:
        return remark.run_id or remark.pushed_resume_id


class PendingReply(Success):
    feedback: list[PendingOut]


@router.post("feedback", response={201: FeedbackReply})
def send_feedback(request: KeyedRequest, remark: FeedbackIn) -> Status[dict[str, Any]]:
    """`generated_resume_id` is the id of a run or of a pushed resume."""
    said: dict[str, Any] = {
        "author": request.auth.author,
        "comment": remark.comment,
        "rating": remark.rating,
        "target": remark.target or "",
        "edits": remark.edits or (),
        "expect": remark.expect,
    }
    if pushed := request.auth.candidate.pushed_resumes.filter(pk=remark.generated_resume_id).first():
        return Status(201, {"feedback": remark_on_pushed(pushed, **said)})
    return Status(201, {"feedback": give_feedback(find_run(request, remark.generated_resume_id), **said)})


@router.get("feedback/pending", response=PendingReply)
def list_pending_feedback(request: KeyedRequest, limit: Limit | None = None) -> dict[str, Any]:
    pending = request.auth.candidate.remarks.filter(status=Feedback.Status.PENDING)
    return {"feedback": list(pending.order_by("created_at")[:limit])}


@router.patch("feedback/{uuid:remark_id}/review", response=FeedbackReply)
def review_feedback(request: KeyedRequest, remark_id: UUID, review: ReviewIn) -> dict[str, Any]:
    """Closes the remark with a reply. It changes no inputs, and decides no proposal."""
    remark = get_object_or_404(request.auth.candidate.remarks, pk=remark_id)
    if not key_may_close_remarks(request.auth):
        raise AuthorizationError(message="This needs a key that an operator made.")
    items = review.action_items or []
    listed = items.splitlines() if isinstance(items, str) else items
    close_remark(remark, author=request.auth.author, summary=review.review_summary, action_items=listed)
    return {"feedback": remark}
