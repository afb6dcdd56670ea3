"""One check of a board: take its new and changed jobs, and mark those that have left it."""

import re
from collections import Counter
from datetime import datetime

from django.utils import timezone

from hermes_resume.jobs.boards.addresses import BoardAddress
from hermes_resume.jobs.boards.replies import BoardJob
from hermes_resume.jobs.boards.services import fetch_board
from hermes_resume.jobs.fingerprint import fingerprint
from hermes_resume.jobs.intake import take_listed
from hermes_resume.jobs.models import Board, JobPosting, Listing, Service
from hermes_resume.language.words import TERM, fold
from hermes_resume.queue.work import Call, named_task
from pool.errors import UserError


def title_passes(title: str, title_filter: str) -> bool:
    """Commas part the phrases. A title needs every word of one, and is left out by one that starts with a minus."""
    words = _words(title)
    wanted: list[bool] = []
    for phrase in map(str.strip, re.split(r"[,;\n]", title_filter)):
        if not (needed := _words(phrase)):
            continue
        if not phrase.startswith(("-", "–", "−")):
            wanted.append(needed <= words)
        elif needed <= words:
            return False
    return any(wanted) or not wanted


def _words(text: str) -> set[str]:
    return set(TERM.findall(fold(text)))


# Each is a run, and perhaps a model's bill.
MOST_NEW_JOBS = 200
_PARTIAL = "The board's answer was incomplete, so no job was marked closed."


def address_of(board: Board) -> BoardAddress:
    return BoardAddress(Service(board.service), board.name)


@named_task("check_board")
def check_board(board_id: str, call: Call) -> None:
    board = Board.objects.select_related("candidate").filter(pk=board_id).first()
    if board is None:
        return
    result, error = "", "The check stopped unexpectedly. The server's log has the details."
    try:
        result, error = _check(board, timezone.now())
    except UserError as refusal:
        error = str(refusal)
    finally:
        Board.objects.filter(pk=board_id).update(checking=False, checked_at=timezone.now(), result=result, error=error)


def _check(board: Board, now: datetime) -> tuple[str, str]:
    address = address_of(board)
    answer = fetch_board(address)
    if not Board.objects.filter(pk=board.pk).exists():
        return "", ""
    jobs = {address.key_of(job.id): job for job in answer.jobs if job.is_listed}
    counts = _take_jobs(board, jobs, now)
    # By key, which also finds the jobs of an earlier watch of this board, and those added by link.
    here = Listing.objects.filter(candidate=board.candidate, key__startswith=address.key_of(""))
    listings = list(here.values_list("key", "posting", "board"))
    # A link can lead to a job that is open but not listed.
    unlisted = {address.key_of(job.id) for job in answer.jobs if not job.is_listed}
    present = {posting for key, posting, watched in listings if key in jobs or (key in unlisted and not watched)}
    counts["reopened"] = JobPosting.objects.filter(pk__in=present).exclude(closed_at=None).update(closed_at=None)
    if answer.complete:
        gone = {posting for _, posting, _ in listings} - present
        counts["closed"] = JobPosting.objects.filter(pk__in=gone, closed_at=None).update(closed_at=now)
    news = ", ".join(f"{count} {what}" for what, count in counts.items() if count) or "nothing new"
    return f"{len(jobs)} on the board: {news}.", "" if answer.complete else _PARTIAL


def _take_jobs(board: Board, jobs: dict[str, BoardJob], now: datetime) -> Counter[str]:
    known = dict(board.listings.values_list("key", "fingerprint"))
    deleted = set(Listing.objects.filter(candidate=board.candidate, posting=None).values_list("key", flat=True))
    company = address_of(board).company
    counts = Counter({"new": 0, "changed": 0})
    for key, job in jobs.items():
        if key in deleted:
            continue
        # A job that is here already is followed whatever the filter, or its title, has become.
        if key not in known and not title_passes(job.title, board.title_filter):
            counts["filtered out"] += 1
            continue
        try:
            posting = job.posting(company)
        except ValueError:
            counts["unreadable"] += 1
            continue
        if known.get(key) == fingerprint(posting):
            continue
        if counts["new"] + counts["changed"] >= MOST_NEW_JOBS:
            counts["left for the next check"] += 1
            continue
        # A job that is here keeps its corrections, and may have been given another employer of its own.
        typed = {"company_name": board.employer} if board.employer and key not in known else None
        taken = take_listed(board.candidate, key, posting, today=timezone.localdate(now), board=board, typed=typed)
        counts["changed" if taken.changed else "new" if taken.is_new else "already here"] += 1
    return counts
