"""Jobs from a link or a file, and the boards that are watched."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import File, Router, Schema, Status, UploadedFile
from pydantic import BaseModel, ConfigDict, Field, StrictBool

from hermes_resume.accounts.models import Scope
from hermes_resume.api.access import Key, KeyedRequest
from hermes_resume.api.schemas import Success
from hermes_resume.jobs.boards import watching
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.fetching import MAX_LINK_LENGTH
from hermes_resume.jobs.links import add_link
from hermes_resume.jobs.models import FILTER_LENGTH, Board, Service
from hermes_resume.jobs.uploads import add_file

router = Router(tags=["Jobs in"], auth=Key(Scope.OPERATE))

Link = Annotated[str, Field(max_length=MAX_LINK_LENGTH)]
TitleFilter = Annotated[str, Field(max_length=FILTER_LENGTH)]
Hours = Annotated[int, Field(strict=True, ge=1, le=watching.MOST_HOURS)]


class LinkIn(BaseModel):
    url: Link


class BoardIn(BaseModel):
    # A misspelt filter would otherwise take every job.
    model_config = ConfigDict(extra="forbid")

    url: Link
    title_filter: TitleFilter = ""
    every_hours: Hours = watching.DEFAULT_HOURS


class BoardChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title_filter: TitleFilter | None = None
    every_hours: Hours | None = None
    paused: StrictBool | None = None


class AddedJobOut(Schema):
    id: UUID
    title: str
    company_name: str
    latest_run_id: UUID | None


class LinkReply(Success):
    job_description: AddedJobOut


class RowOut(Schema):
    row: int | None
    result: Literal["added", "duplicate", "error"]
    job_description: AddedJobOut | None = Field(validation_alias="posting")
    error: str


class BulkReply(Success):
    rows: list[RowOut]


class BoardOut(Schema):
    id: UUID
    service: Service
    name: str
    title_filter: str
    every_hours: int
    paused: bool
    checking: bool
    checked_at: datetime | None
    result: str
    error: str


class BoardReply(Success):
    board: BoardOut


class BoardsReply(Success):
    boards: list[BoardOut]


def _board(request: KeyedRequest, board_id: UUID) -> Board:
    return get_object_or_404(Board, candidate=request.auth.candidate, pk=board_id)


@router.post("job-links", auth=Key(Scope.INGEST), response={201: LinkReply})
def add_job_link(request: KeyedRequest, link: LinkIn) -> Status[dict[str, Any]]:
    taken = add_link(request.auth.candidate, link.url, today=timezone.localdate())
    if not taken.is_new:
        raise DuplicatePostingError(taken.posting)
    return Status(201, {"job_description": taken.posting})


@router.post("job-files", auth=Key(Scope.INGEST), response=BulkReply)
def add_job_file(request: KeyedRequest, file: File[UploadedFile]) -> dict[str, Any]:
    """The file's name gives its format: .csv or .jsonl for many postings, and .txt, .md or .html for one."""
    return {"rows": add_file(request.auth.candidate, file, file.name or "", today=timezone.localdate())}


@router.get("boards", response=BoardsReply)
def list_boards(request: KeyedRequest) -> dict[str, Any]:
    return {"boards": watching.boards_of(request.auth.candidate)}


@router.post("boards", response={201: BoardReply})
def watch_board(request: KeyedRequest, sent: BoardIn) -> Status[dict[str, Any]]:
    return Status(201, {"board": watching.watch_board(request.auth.candidate, **sent.model_dump(), now=timezone.now())})


@router.patch("boards/{uuid:board_id}", response=BoardReply)
def change_board(request: KeyedRequest, board_id: UUID, change: BoardChange) -> dict[str, Any]:
    board = _board(request, board_id)
    watching.change_board(board, **change.model_dump(), now=timezone.now())
    return {"board": board}


@router.delete("boards/{uuid:board_id}", response=Success)
def remove_board(request: KeyedRequest, board_id: UUID) -> dict[str, Any]:
    watching.remove_board(_board(request, board_id))
    return {}


@router.post("boards/{uuid:board_id}/check", response={202: BoardReply})
def check_board(request: KeyedRequest, board_id: UUID) -> Status[dict[str, Any]]:
    board = _board(request, board_id)
    watching.check_now(board)
    return Status(202, {"board": board})
