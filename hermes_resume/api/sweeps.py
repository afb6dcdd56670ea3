from typing import Annotated, Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Router, Status
from pydantic import Field, StrictBool

from feedback.sweep.questions import dismiss
from feedback.sweep.status import CandidateStatus, status_of
from feedback.sweep.sweeping import MOST_HOURS, queue_sweep, schedule_sweeps
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest
from hermes_resume.api.schemas import Success
from pool.schema.base import Value

router = Router(tags=["Sweep"], auth=Key(Scope.OPERATE))


class ScheduleIn(Value):
    every_hours: Annotated[int, Field(strict=True, ge=1, le=MOST_HOURS)]
    paused: StrictBool = False


class StatusReply(Success):
    status: CandidateStatus


@router.get("status", auth=Key(Scope.REVIEW), response=StatusReply)
def show_status(request: KeyedRequest) -> dict[str, Any]:
    return {"status": status_of(request.auth.candidate)}


@router.post("sweeps", response={202: StatusReply})
def start_sweep(request: KeyedRequest) -> Status[dict[str, Any]]:
    queue_sweep(request.auth.candidate)
    return Status(202, show_status(request))


@router.post("sweeps/schedule", response=StatusReply)
def set_sweep_schedule(request: KeyedRequest, schedule: ScheduleIn) -> dict[str, Any]:
    schedule_sweeps(request.auth.candidate, hours=schedule.every_hours, paused=schedule.paused, now=timezone.now())
    return show_status(request)


@router.post("questions/{uuid:question_id}/dismiss", response=StatusReply)
def dismiss_question(request: KeyedRequest, question_id: UUID) -> dict[str, Any]:
    dismiss(get_object_or_404(request.auth.candidate.questions, pk=question_id), author=request.auth.author)
    return show_status(request)
