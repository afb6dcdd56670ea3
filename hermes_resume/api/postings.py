"""Postings: sending them, reading them, and the queue that outside agents work through."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.utils import timezone
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import StrictBool

from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_posting
from hermes_resume.api.paging import Limit, Paging, matching, page_after
from hermes_resume.api.runs import RunOut
from hermes_resume.api.schemas import Moment, Paged, Remark, Success
from hermes_resume.engine.posting.other_pages import refuse_other_page
from hermes_resume.engine.values.posting import Label, Posting
from hermes_resume.jobs import editing, intake
from hermes_resume.jobs.listing import searched
from hermes_resume.jobs.models import NEWEST, JobPosting, Shelf, Stage
from hermes_resume.runs.out_of_date import out_of_date_among
from pool.schema.base import Value

router = Router(tags=["Postings"], auth=Key(Scope.REVIEW))


class JobDescriptionRow(Schema):
    id: UUID
    company_name: str
    title: str
    location: str
    source: str = Field(validation_alias="value.source")
    source_url: str = Field(validation_alias="value.source_url")
    external_job_id: str = Field(validation_alias="value.external_job_id")
    is_used: bool
    status: str
    run_id: UUID | None = Field(validation_alias="latest_run_id")
    stage: str
    shelf: Shelf
    created_at: datetime


class JobDescriptionOut(JobDescriptionRow):
    job_description: str

    @staticmethod
    def resolve_job_description(job: JobPosting) -> str:
        return job.value.nested_body or job.value.job_description


class JobDescriptionReply(Success):
    job_description: JobDescriptionOut


class RowReply(Success):
    job_description: JobDescriptionRow


class SubmittedReply(RowReply):
    run: RunOut | None


class ListedJobDescription(JobDescriptionRow):
    out_of_date: bool


class JobDescriptionsReply(Paged):
    job_descriptions: list[ListedJobDescription]


class UnusedReply(Schema):
    success: bool
    message: str
    job_descriptions: list[JobDescriptionOut]


class QueuedReply(Success):
    queued: int
    waiting: int


class Corrections(Value):
    """Only the fields that are sent change. One that is sent empty stays empty."""

    title: Label = ""
    company_name: Label = ""
    location: Label = ""
    source_url: Label = ""


class Settings(Value):
    run_on_arrival: StrictBool


class SettingsReply(Success):
    settings: Settings


class PostingFilters(Paging):
    status: Literal["waiting", "queued", "running", "ready", "held", "skipped", "failed"] | None = None
    is_used: bool | None = None
    stage: Stage | None = None
    shelf: Shelf | None = None
    search: Remark = Field("", max_length=200, description="Words of the company, the title or the place.")
    since: Moment | None = None


@router.post("job-descriptions", auth=Key(Scope.INGEST), response={201: SubmittedReply})
def submit_job_description(request: KeyedRequest, posting: Posting) -> Status[dict[str, Any]]:
    """Also takes a scraper's nested body, `{"job_url", "job": {...}}`. `run` is null if postings are set to wait."""
    refuse_other_page(posting)
    received = intake.receive_posting(request.auth.candidate, posting, today=timezone.localdate())
    return Status(201, {"job_description": received, "run": received.latest_run})


@router.get("job-descriptions", response=JobDescriptionsReply)
def list_job_descriptions(request: KeyedRequest, filters: Query[PostingFilters]) -> dict[str, Any]:
    postings = matching(
        searched(request.auth.candidate.postings.all(), filters.search),
        status=filters.status,
        is_used=filters.is_used,
        stage=filters.stage,
        shelf=filters.shelf,
        created_at__gte=filters.since,
    )
    rows, next_cursor = page_after(postings, filters)
    out_of_date = out_of_date_among(rows)
    for job in rows:
        vars(job).update(out_of_date=job.latest_run_id in out_of_date)
    return {"job_descriptions": rows, "next_cursor": next_cursor}


@router.get("job-descriptions/next", response=UnusedReply)
def list_unused(request: KeyedRequest, limit: Limit | None = None) -> dict[str, Any]:
    """Every posting that isn't used, oldest first. With none, `success` is false."""
    unused = list(request.auth.candidate.postings.filter(is_used=False).order_by("created_at", "id")[:limit])
    message = "These job descriptions are unused." if unused else "There are no unused job descriptions."
    return {"success": bool(unused), "message": message, "job_descriptions": unused}


@router.get("job-descriptions/latest", response=JobDescriptionReply)
def get_latest(request: KeyedRequest) -> dict[str, JobPosting]:
    if latest := request.auth.candidate.postings.order_by(*NEWEST).first():
        return {"job_description": latest}
    raise HttpError(404, "There are no job descriptions yet.")


@router.post("job-descriptions/run-waiting", response={202: QueuedReply})
def run_waiting(request: KeyedRequest) -> Status[dict[str, int]]:
    """Queues a batch, oldest first. Ask again while `waiting` is above 0."""
    queued = intake.run_waiting(request.auth.candidate, today=timezone.localdate())
    return Status(202, {"queued": queued, "waiting": intake.waiting_jobs(request.auth.candidate).count()})


@router.get("job-descriptions/{uuid:posting_id}", response=JobDescriptionReply)
def get_job_description(request: KeyedRequest, posting_id: UUID) -> dict[str, JobPosting]:
    return {"job_description": find_posting(request, posting_id)}


@router.patch("job-descriptions/{uuid:posting_id}", response=SubmittedReply)
def correct_job_description(request: KeyedRequest, posting_id: UUID, corrections: Corrections) -> dict[str, Any]:
    """`run` is the new run, or null if nothing changed or the job is waiting."""
    posting = find_posting(request, posting_id)
    run = editing.correct_job(posting, corrections.model_dump(exclude_unset=True), today=timezone.localdate())
    return {"job_description": posting, "run": run}


@router.delete("job-descriptions/{uuid:posting_id}", auth=Key(Scope.OPERATE), response=Success)
def delete_job_description(request: KeyedRequest, posting_id: UUID) -> dict[str, bool]:
    """With its earlier texts, runs and tracking. Remarks, proposals, revisions and scenarios stay."""
    editing.delete_job(find_posting(request, posting_id))
    return {"success": True}


@router.patch("job-descriptions/{uuid:posting_id}/use", response=RowReply)
def mark_used(request: KeyedRequest, posting_id: UUID) -> dict[str, JobPosting]:
    posting = find_posting(request, posting_id)
    intake.mark_used(posting)
    return {"job_description": posting}


@router.get("settings", response=SettingsReply)
def get_settings(request: KeyedRequest) -> dict[str, Settings]:
    return {"settings": Settings(run_on_arrival=intake.runs_on_arrival(request.auth.candidate))}


@router.patch("settings", auth=Key(Scope.OPERATE), response=SettingsReply)
def change_settings(request: KeyedRequest, settings: Settings) -> dict[str, Settings]:
    intake.set_run_on_arrival(request.auth.candidate, settings.run_on_arrival)
    return {"settings": settings}
