from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils import timezone
from ninja import Field, Query, Router, Schema, Status

from feedback.reviews.wording import decide_wording
from hermes_resume.accounts.models import Scope
from hermes_resume.accounts.permissions import key_allows
from hermes_resume.api.access import Key, KeyedRequest, find_posting, find_run
from hermes_resume.api.paging import Paging, matching, page_after
from hermes_resume.api.schemas import Moment, Paged, RevisionNumber, Success
from hermes_resume.engine.values.report import Report
from hermes_resume.jobs.status import tally
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import out_of_date_runs, why_out_of_date
from hermes_resume.runs.submit import rerun
from pool.schema.base import Value

router = Router(tags=["Runs"], auth=Key(Scope.REVIEW))


class Overrides(Value):
    force: bool = False
    without_model: bool = False


class WordingDecisions(Value):
    accepted: dict[str, bool]


class RunOut(Schema):
    id: UUID
    job_description_id: UUID = Field(validation_alias="posting_id")
    status: Run.Status
    revision: int = Field(validation_alias="revision.number")
    report: Report | None
    replaced_by: UUID | None = Field(None, validation_alias="replacement.id")
    fit_to_send: bool
    out_of_date: bool
    out_of_date_reasons: list[str]

    @staticmethod
    def resolve_fit_to_send(run: Run) -> bool:
        return tally(run).fit_to_send

    @staticmethod
    def resolve_out_of_date(run: Run) -> bool:
        return bool(why_out_of_date(run))

    @staticmethod
    def resolve_out_of_date_reasons(run: Run) -> tuple[str, ...]:
        return why_out_of_date(run)


class RunReply(Success):
    run: RunOut


class RunRow(Schema):
    id: UUID
    job_description_id: UUID = Field(validation_alias="posting_id")
    status: Run.Status
    revision: int = Field(validation_alias="revision_number")
    score: int | None
    reason: str
    created_at: datetime
    finished_at: datetime | None
    out_of_date: bool


class RunsReply(Paged):
    runs: list[RunRow]


class RunFilters(Paging):
    status: Run.Status | None = None
    job_description_id: UUID | None = None
    revision: RevisionNumber | None = None
    since: Moment | None = None


@router.get("runs", response=RunsReply)
def list_runs(request: KeyedRequest, filters: Query[RunFilters]) -> dict[str, Any]:
    runs = Run.objects.filter(revision__candidate=request.auth.candidate).defer("report_json", "options_json")
    found = matching(
        runs.annotate(revision_number=F("revision__number")),
        status=filters.status,
        posting=filters.job_description_id,
        revision__number=filters.revision,
        created_at__gte=filters.since,
    )
    rows, next_cursor = page_after(found, filters)
    out_of_date = out_of_date_runs([run.pk for run in rows])
    return {"runs": [vars(run) | {"out_of_date": run.pk in out_of_date} for run in rows], "next_cursor": next_cursor}


@router.post("job-descriptions/{uuid:posting_id}/runs", response={201: RunReply})
def run_again(request: KeyedRequest, posting_id: UUID, overrides: Overrides | None = None) -> Status[dict[str, Any]]:
    """Uses the current revision. `force` overrides a skip, and a later run without it takes that back."""
    posting = find_posting(request, posting_id)
    return Status(201, {"run": rerun(posting, today=timezone.localdate(), **(overrides or Overrides()).model_dump())})


@router.post("runs/{uuid:run_id}/wording", response={201: RunReply})
def decide_on_wording(request: KeyedRequest, run_id: UUID, decisions: WordingDecisions) -> Status[dict[str, Any]]:
    """`accepted` is true or false for each id in `report.rewordings`. The new run reuses the model's stored replies.

    With an `operate` key the evidence gains or loses the wording. With a `review` key that is proposed.
    """
    key = request.auth
    run = find_run(request, run_id)
    again = decide_wording(run, decisions.accepted, author=key.author, is_operator=key_allows(key, Scope.OPERATE))
    return Status(201, {"run": again})


@router.get("runs/{uuid:run_id}", response=RunReply)
def get_run(request: KeyedRequest, run_id: UUID) -> dict[str, Any]:
    return {"run": find_run(request, run_id)}
