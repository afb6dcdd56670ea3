"""Removes every trace of one candidate. Work in flight finds its rows gone, and ends without writing anything."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from uuid import UUID

from django.db import IntegrityError, OperationalError, connection, transaction

from hermes_resume.runs.models import Run
from hermes_resume.safekeeping.queue_records import forget_workflows, queue_file
from pool.errors import ConflictError, UserError
from pool.models import Candidate

_ATTEMPTS = 5
_DISPATCH_ROUND_SECONDS = 0.5
_WAIT_FOR_LOCK_SECONDS = 30


class BytesRemainError(UserError):
    """The rows are gone, but SQLite's files couldn't be rewritten."""


def erase_candidate(candidate: Candidate) -> None:
    # First, while their ids can still be found if this is cut short.
    finished = _work_ids(candidate, finished_at__isnull=False)
    forget_workflows(finished)
    in_flight = _delete_rows(candidate) - finished
    forget_workflows(in_flight)
    if in_flight:
        # A worker that had just read one of these rows queues it once more.
        time.sleep(_DISPATCH_ROUND_SECONDS)
        forget_workflows(in_flight)
    if connection.vendor == "sqlite":
        for path in (Path(connection.settings_dict["NAME"]), queue_file()):
            if path.exists():
                _rewrite(path)


def _work_ids(candidate: Candidate, **conditions: bool) -> set[UUID]:
    runs = Run.objects.filter(posting__candidate=candidate, **conditions).values_list("pk", flat=True)
    return {*runs, *candidate.tasks.filter(**conditions).values_list("pk", flat=True)}


def _delete_rows(candidate: Candidate) -> set[UUID]:
    """Return the ids of the runs and tasks among them."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA secure_delete=ON")
    for _ in range(_ATTEMPTS):
        try:
            with transaction.atomic():
                row = Candidate.objects.filter(pk=candidate.pk)
                row.select_for_update().first()
                list(candidate.postings.select_for_update().values_list("pk"))
                work_ids = _work_ids(candidate)
                row.delete()
        except (IntegrityError, OperationalError):
            # On PostgreSQL, a worker added a row meanwhile, or held one while it waited for another.
            continue
        return work_ids
    raise ConflictError("Nothing was erased, because the database is busy. Try again.")


def _rewrite(path: Path) -> None:
    """`secure_delete` zeroes the rows as they are now. Earlier copies lie in free space and in the write-ahead log."""
    try:
        with closing(sqlite3.connect(path, timeout=_WAIT_FOR_LOCK_SECONDS, isolation_level=None)) as database:
            database.execute("VACUUM")
            busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        cause = "something else, such as a backup, is reading it" if busy else ""
    except sqlite3.OperationalError as error:
        cause = str(error)
    if cause:
        raise BytesRemainError(
            f"The candidate is erased, but old bytes may remain in {path.name}: {cause}. "
            f"To clear them, stop the server and run `sqlite3 {path.name} VACUUM` in the data folder."
        )
