"""A run's resume in each format, its cover letter, and the tracker."""

from typing import Any, Literal
from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError

from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest, find_run
from hermes_resume.api.schemas import Success
from hermes_resume.engine.export.formats import MEDIA_TYPES
from hermes_resume.engine.letter.values import Letter
from hermes_resume.jobs.listing import find_jobs
from hermes_resume.jobs.models import Review, Shelf, Stage
from hermes_resume.jobs.spreadsheet import tracker_response
from hermes_resume.runs.download import LETTER_FORMATS, RESUME_FORMATS, letter_response, pdf_response, resume_response
from hermes_resume.runs.letters import LetterState, letter_state, request_letter
from hermes_resume.runs.models import Run
from pool.errors import ConflictError

router = Router(tags=["Files"], auth=Key(Scope.REVIEW))


class LetterReply(Success):
    status: Literal["none", "queued", "failed", "ready", "held"]
    letter: Letter | None
    error: str
    out_of_date: bool
    out_of_date_reasons: list[str]


class TrackerFilters(Schema):
    search: str = Field("", max_length=200)
    status: Run.Status | Literal["waiting"] | None = None
    review: Review | None = None
    stage: Stage | Literal["none"] | None = None
    shelf: Shelf | Literal["tracked"] = Field(
        "tracked", description="`tracked` is the active jobs and the archived ones that were applied for."
    )
    order: Literal["newest", "oldest", "fit"] = "newest"


def _a_file(media_type: str) -> dict[str, Any]:
    return {"responses": {200: {"description": "The file", "content": {media_type: {}}}}}


def _run_with_resume(request: KeyedRequest, run_id: UUID) -> Run:
    run = find_run(request, run_id)
    if run.report is None:
        raise ConflictError(f"This run is still {run.status}. Ask again when it has finished.")
    if run.report.resume is None:
        raise HttpError(404, f"A {run.status} run has no resume. {run.reason}".strip())
    return run


def _reply(state: LetterState) -> dict[str, Any]:
    return {
        "status": state.status,
        "letter": state.letter,
        "error": state.error,
        "out_of_date": bool(state.out_of_date),
        "out_of_date_reasons": state.out_of_date,
    }


def _resume_file(request: KeyedRequest, run_id: UUID, extension: str) -> HttpResponse:
    return resume_response(_run_with_resume(request, run_id), extension)


def _letter_file(request: KeyedRequest, run_id: UUID, extension: str) -> HttpResponse:
    if stored := letter_state(_run_with_resume(request, run_id)).stored:
        return letter_response(stored, extension)
    raise ConflictError(f"The letter isn't made yet. POST to /api/runs/{run_id}/letter, and wait until it is.")


def _add_file_route(what: Literal["resume", "letter"], extension: str) -> None:
    respond = _resume_file if what == "resume" else _letter_file

    @router.get(
        f"runs/{{uuid:run_id}}/{what}.{extension}",
        operation_id=f"get_{what}_{extension}",
        url_name=f"get_{what}_{extension}",
        summary=f"Get the {what} as {extension.upper()}",
        openapi_extra=_a_file(MEDIA_TYPES[extension]),
    )
    def get_file(request: KeyedRequest, run_id: UUID) -> HttpResponse:
        return respond(request, run_id, extension)


@router.get("runs/{uuid:run_id}/resume.pdf", openapi_extra=_a_file(MEDIA_TYPES["pdf"]))
def get_resume(request: KeyedRequest, run_id: UUID) -> HttpResponse:
    """409 while the run is unfinished, and 404 if it was skipped or failed. The other formats answer likewise."""
    return pdf_response(_run_with_resume(request, run_id).pdf)


for _extension in RESUME_FORMATS:
    _add_file_route("resume", _extension)
for _extension in LETTER_FORMATS:
    _add_file_route("letter", _extension)


@router.post("runs/{uuid:run_id}/letter", response={200: LetterReply, 202: LetterReply})
def ask_for_letter(request: KeyedRequest, run_id: UUID) -> Status[dict[str, Any]]:
    """202 while the letter is being made, and 200 once it is. Asking again retries a failure."""
    state = request_letter(_run_with_resume(request, run_id))
    return Status(200 if state.stored else 202, _reply(state))


@router.get("runs/{uuid:run_id}/letter", response=LetterReply)
def get_letter(request: KeyedRequest, run_id: UUID) -> dict[str, Any]:
    return _reply(letter_state(_run_with_resume(request, run_id)))


@router.get("tracker.csv", openapi_extra=_a_file("text/csv"))
def get_tracker(request: KeyedRequest, filters: Query[TrackerFilters]) -> StreamingHttpResponse:
    candidate = request.auth.candidate
    return tracker_response(candidate, find_jobs(candidate, **filters.model_dump(exclude_none=True)))
