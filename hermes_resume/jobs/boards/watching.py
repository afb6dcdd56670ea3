"""What an operator does with boards. The worker does the fetching."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models.functions import Lower
from django.utils import timezone

from hermes_resume.jobs.boards.addresses import read_address
from hermes_resume.jobs.boards.checking import check_board
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.editing import correct_job
from hermes_resume.jobs.models import Board
from hermes_resume.queue.tasks import queue_task, schedule_of, set_schedule
from pool.errors import ConflictError, UserError
from pool.models import Candidate
from pool.schema.base import one_line

DEFAULT_HOURS = 6
MOST_HOURS = 168
MOST_BOARDS = 200


def boards_of(candidate: Candidate) -> list[Board]:
    return list(Board.objects.filter(candidate=candidate).order_by(Lower("name"), "service"))


@transaction.atomic
def watch_board(
    candidate: Candidate, url: str, *, title_filter: str, every_hours: int, now: datetime, employer: str = ""
) -> Board:
    if (address := read_address(url)) is None:
        raise UserError(
            "That isn't the address of a Greenhouse, Lever or Ashby board. "
            "They look like job-boards.greenhouse.io/NAME, jobs.lever.co/NAME and jobs.ashbyhq.com/NAME."
        )
    if candidate.boards.count() >= MOST_BOARDS:
        raise UserError(f"A candidate can watch up to {MOST_BOARDS} boards. Remove one first.")
    try:
        board = Board.objects.create(
            candidate=candidate,
            service=address.service,
            name=address.name,
            employer=one_line(employer),
            title_filter=_stored(title_filter),
            every_hours=every_hours,
        )
    except IntegrityError:
        raise ConflictError("That board is already watched.") from None
    _schedule(board, now)
    check_now(board)
    return board


@transaction.atomic
def change_board(
    board: Board,
    *,
    now: datetime,
    employer: str | None = None,
    title_filter: str | None = None,
    every_hours: int | None = None,
    paused: bool | None = None,
) -> None:
    """What is None stays as it is. A board that is resumed, or has a new filter, is checked at once."""
    if employer is not None and one_line(employer) != board.employer:
        _rename(board, one_line(employer), now)
    before = (board.title_filter, board.paused)
    board.title_filter = board.title_filter if title_filter is None else _stored(title_filter)
    board.every_hours = every_hours or board.every_hours
    board.paused = board.paused if paused is None else paused
    board.save(update_fields=["title_filter", "every_hours", "paused"])
    _schedule(board, now)
    if not board.paused and before != (board.title_filter, board.paused):
        check_now(board)


@transaction.atomic
def check_now(board: Board) -> None:
    board.checking = True
    board.save(update_fields=["checking"])
    queue_task(check_board, board.candidate, board.pk)


@transaction.atomic
def remove_board(board: Board) -> None:
    """Its jobs stay."""
    if schedule := schedule_of(check_board, board.pk):
        schedule.delete()
    board.delete()


def _rename(board: Board, employer: str, now: datetime) -> None:
    """Its open jobs take the name too, except those that a person gave another."""
    jobs = board.candidate.postings.filter(pk__in=board.listings.values("posting"), closed_at=None, replaced_by=None)
    for job in jobs:
        if job.company_name in (board.employer, job.arrived.company_name):
            with suppress(DuplicatePostingError):
                correct_job(job, {"company_name": employer or job.arrived.company_name}, today=timezone.localdate(now))
    board.employer = employer
    board.save(update_fields=["employer"])


def _stored(title_filter: str) -> str:
    return one_line(title_filter.replace("\0", "").replace("\n", ","))


def _schedule(board: Board, now: datetime) -> None:
    every = timedelta(hours=board.every_hours)
    set_schedule(check_board, board.candidate, board.pk, every=every, next_at=None if board.paused else now + every)
