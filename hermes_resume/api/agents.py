"""Resumes that outside agents made, and their logs."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from pydantic import AfterValidator, StringConstraints

from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_posting
from hermes_resume.api.schemas import AgentBody, OptionalId, Success
from hermes_resume.engine.values.posting import MAX_POSTING_LENGTH, Label
from hermes_resume.jobs.models import JobPosting

router = Router(tags=["Agents"], auth=Key(Scope.REVIEW))


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("It can't be empty.")
    return text


Text = Annotated[str, StringConstraints(max_length=MAX_POSTING_LENGTH)]
FilledText = Annotated[Text, AfterValidator(_filled)]
FilledLabel = Annotated[Label, AfterValidator(_filled)]


class ResumeIn(AgentBody):
    company_name: FilledLabel
    job_description: FilledText
    latex_content: FilledText
    job_description_id: OptionalId = None
    source: Label = ""


class LogIn(AgentBody):
    status: Literal["success", "failed", "skipped"]
    job_description_id: OptionalId = None
    message: Text | None = None
    request_id: Label = ""


class EventIn(AgentBody):
    event_type: FilledLabel
    source: FilledLabel
    status: FilledLabel
    message: Text


class ResumeOut(Schema):
    id: UUID
    job_description_id: UUID | None = Field(validation_alias="posting_id")
    company_name: str
    latex_content: str
    created_at: datetime
    checked: Literal[False] = False


class WholeResumeOut(ResumeOut):
    job_description: str
    source: str


class LogOut(Schema):
    id: UUID
    status: str
    job_description_id: UUID | None = Field(validation_alias="posting_id")


class EventOut(Schema):
    id: UUID
    event_type: str
    status: str


class ResumeReply(Success):
    generated_resume: ResumeOut


class WholeResumeReply(Success):
    generated_resume: WholeResumeOut


class LogReply(Success):
    workflow_log: LogOut


class EventReply(Success):
    event: EventOut


@router.post("generated-resumes", response={201: ResumeReply})
def push_resume(request: KeyedRequest, sent: ResumeIn) -> Status[dict[str, Any]]:
    """Kept as text and marked unchecked. It is never compiled, and doesn't mark its posting as used."""
    resume = request.auth.candidate.pushed_resumes.create(
        posting=_named_posting(request, sent.job_description_id),
        author=request.auth.author,
        **sent.model_dump(exclude={"job_description_id"}),
    )
    return Status(201, {"generated_resume": resume})


@router.get("generated-resumes/{uuid:pushed_id}", response=WholeResumeReply)
def get_pushed_resume(request: KeyedRequest, pushed_id: UUID) -> dict[str, Any]:
    return {"generated_resume": get_object_or_404(request.auth.candidate.pushed_resumes, pk=pushed_id)}


@router.post("workflow-logs", auth=Key(Scope.INGEST), response={201: LogReply})
def log_workflow(request: KeyedRequest, sent: LogIn) -> Status[dict[str, Any]]:
    log = request.auth.candidate.workflow_logs.create(
        posting=_named_posting(request, sent.job_description_id),
        status=sent.status,
        message=sent.message or "",
        request_id=sent.request_id,
    )
    return Status(201, {"workflow_log": log})


@router.post("workflow-logs/event", auth=Key(Scope.INGEST), response={201: EventReply})
def log_event(request: KeyedRequest, sent: EventIn) -> Status[dict[str, Any]]:
    return Status(201, {"event": request.auth.candidate.workflow_logs.create(**sent.model_dump())})


def _named_posting(request: KeyedRequest, posting_id: UUID | None) -> JobPosting | None:
    return find_posting(request, posting_id) if posting_id else None
