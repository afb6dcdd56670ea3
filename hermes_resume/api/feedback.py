from typing import Annotated, Any
from uuid import UUID

from ninja import Router, Schema, Status
from pydantic import Field

from feedback.judging.scenario import Expectation
from feedback.models import Feedback
from feedback.remarks import give_feedback
from hermes_resume.accounts.models import Scope
from hermes_resume.api.auth import Key, KeyedRequest
from hermes_resume.api.runs import find_run
from hermes_resume.api.schemas import FilledRemark, Success
from pool.edits import Edit
from pool.schema.base import Value

MAX_EDITS = 200

router = Router(tags=["Feedback"])


class FeedbackIn(Value):
    generated_resume_id: UUID
    comment: FilledRemark
    rating: Annotated[int, Field(strict=True, ge=1, le=5)] | None = None
    target: Feedback.Target | None = None
    edits: Annotated[list[Edit], Field(max_length=MAX_EDITS)] | None = None
    expect: Expectation | None = None


class FeedbackOut(Schema):
    id: UUID
    status: str
    proposal_id: UUID | None


class FeedbackReply(Success):
    feedback: FeedbackOut


@router.post("feedback", auth=Key(Scope.REVIEW), response={201: FeedbackReply})
def send_feedback(request: KeyedRequest, remark: FeedbackIn) -> Status[dict[str, Any]]:
    feedback = give_feedback(
        find_run(request, remark.generated_resume_id),
        author=request.auth.author,
        comment=remark.comment,
        rating=remark.rating,
        target=remark.target or "",
        edits=remark.edits or (),
        expect=remark.expect,
    )
    return Status(201, {"feedback": feedback})
