"""What came of applied proposals, what lessons are worth, and playbooks."""

from datetime import datetime
from typing import Any

from django.http import HttpResponse
from ninja import Router, Schema, Status

from feedback.follow_up.cases import Observation
from feedback.follow_up.lessons import measured_lessons
from feedback.follow_up.schedule import check_now
from feedback.follow_up.verifying import follow_up_of
from feedback.models import LessonMeasure
from feedback.playbooks.downloads import playbook_download, skill_download
from feedback.playbooks.exporting import export_playbook
from feedback.playbooks.file import FILE_NAME, Playbook, read_playbook
from feedback.playbooks.importing import import_playbook
from feedback.proposals.inbox import proposer_records
from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_revision
from hermes_resume.api.revisions import ProposalOut
from hermes_resume.api.schemas import Success
from pool.revisions import current_revision
from pool.schema.policy import Lesson

router = Router(tags=["Follow-up"], auth=Key(Scope.REVIEW))

_FILE_AS_BODY = {"requestBody": {"required": True, "content": {"application/yaml": {"schema": {"type": "string"}}}}}


class VerificationOut(Schema):
    outcome: str
    summary: str
    expected: float | None
    observed: float | None
    settled: bool
    cases: list[Observation]
    revert_proposal: ProposalOut | None


class VerificationReply(Success):
    verification: VerificationOut | None


class MeasureOut(Schema):
    outcome: LessonMeasure.Outcome
    summary: str
    scenarios: int
    gain: float | None
    cases: list[Observation]
    retirement: ProposalOut | None
    measured_at: datetime


class LessonOut(Schema):
    lesson: Lesson
    words: str
    measure: MeasureOut | None


class LessonsReply(Success):
    lessons: list[LessonOut]


class RecordOut(Schema):
    name: str
    proposed: int
    accepted: int
    rejected: int
    verified: int
    reverted: int
    standing: float


class ProposersReply(Success):
    proposers: list[RecordOut]


class LeftOutOut(Schema):
    what: str
    why: str


class PlaybookReply(Success):
    playbook: Playbook
    left_out: list[LeftOutOut]


class PlaybookImportReply(Success):
    proposals: list[ProposalOut]
    left_out: list[LeftOutOut]


@router.get("revisions/{int:number}/verification", response=VerificationReply)
def get_verification(request: KeyedRequest, number: int) -> dict[str, Any]:
    """`verification` is null if the revision isn't followed up. Gains are on a scenario's scale of 0 to 1."""
    return {"verification": follow_up_of(find_revision(request, number))}


@router.get("lessons", response=LessonsReply)
def list_lessons(request: KeyedRequest) -> dict[str, Any]:
    return {"lessons": measured_lessons(current_revision(request.auth.candidate))}


@router.post("follow-ups", auth=Key(Scope.OPERATE), response={202: Success})
def follow_up_now(request: KeyedRequest) -> Status[dict[str, Any]]:
    check_now(request.auth.candidate)
    return Status(202, {})


@router.get("proposers", response=ProposersReply)
def list_proposers(request: KeyedRequest) -> dict[str, Any]:
    records = proposer_records(request.auth.candidate).items()
    return {"proposers": [{"name": name, "standing": record.standing, **record._asdict()} for name, record in records]}


@router.get("playbook", response=PlaybookReply)
def get_playbook(request: KeyedRequest) -> dict[str, Any]:
    return export_playbook(request.auth.candidate)._asdict()


@router.get("playbook/playbook.yaml")
def download_playbook(request: KeyedRequest) -> HttpResponse:
    return playbook_download(request.auth.candidate)


@router.get("playbook/SKILL.md")
def download_skill(request: KeyedRequest) -> HttpResponse:
    return skill_download(request.auth.candidate)


@router.post(
    "playbook/imports", auth=Key(Scope.OPERATE), response={201: PlaybookImportReply}, openapi_extra=_FILE_AS_BODY
)
def send_playbook(request: KeyedRequest) -> Status[dict[str, Any]]:
    """Whatever would loosen the gate is `left_out`. 409 if nothing else is new, or the playbook is already waiting."""
    playbook = read_playbook(request.body, FILE_NAME)
    return Status(201, import_playbook(request.auth.candidate, playbook, author=request.auth.author)._asdict())
