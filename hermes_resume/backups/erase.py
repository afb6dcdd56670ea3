"""Removes every trace of one candidate. Work in flight finds its rows gone, and ends without writing anything."""

import hashlib
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import IntegrityError, OperationalError, connection, transaction
from filelock import FileLock, Timeout

from hermes_resume.accounts.permissions import let_operators_start_again
from hermes_resume.backups.queue_records import forget_workflows, queue_file
from hermes_resume.runs.models import Run
from hermes_resume.writing import new_file, why_unwritable
from pool.errors import ConflictError, UserError
from pool.models import Candidate

_ATTEMPTS = 5
_DISPATCH_ROUND_SECONDS = 0.5
_WAIT_FOR_LOCK_SECONDS = 30


class BytesRemainError(UserError):
    """The rows are gone, but SQLite's files couldn't be rewritten."""


def erase_candidate(candidate: Candidate) -> None:
    with _lock():
        _delete_rows(candidate)
        _finish(_note_of(candidate.slug))


def erase_remains(slug: str) -> bool:
    """Clears what is left of a candidate whose rows are gone. Returns whether their erasing had stopped part-way."""
    with _lock():
        if (note := _note_of(slug)).exists():
            _finish(note)
            return True
        # A note doesn't follow a database that is moved.
        _rewrite_files()
        return False


def finish_stopped_erasing() -> None:
    if not _notes():
        return
    # Whoever holds the lock is still erasing.
    with suppress(Timeout), _lock().acquire(blocking=False):
        for note in _notes():
            _finish(note)


def _lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "erase.lock")


def _note_of(slug: str) -> Path:
    """A file that exists while an erasing is under way, so that a stopped one can be finished. It holds only ids."""
    return Path(settings.DATA_DIR) / f"{hashlib.sha256(slug.encode(errors='replace')).hexdigest()[:8]}.erasing"


def _notes() -> list[Path]:
    return list(settings.DATA_DIR.glob("*.erasing"))


def _write_note(candidate: Candidate) -> None:
    (note := _note_of(candidate.slug)).unlink(missing_ok=True)
    with new_file(note) as file:
        file.write("\n".join(map(str, [candidate.pk, *_work_ids(candidate)])).encode())
        file.flush()
        os.fsync(file.fileno())


def _finish(note: Path) -> None:
    candidate_id, *work_ids = map(UUID, note.read_text(encoding="ascii").split())
    if not Candidate.objects.filter(pk=candidate_id).exists():
        forget_workflows(work_ids)
        if work_ids:
            # A worker that had just read one of these rows queues it once more.
            time.sleep(_DISPATCH_ROUND_SECONDS)
            forget_workflows(work_ids)
        _rewrite_files()
    note.unlink()


def _work_ids(candidate: Candidate) -> set[UUID]:
    runs = Run.objects.filter(posting__candidate=candidate).values_list("pk", flat=True)
    return {*runs, *candidate.tasks.values_list("pk", flat=True)}


def _delete_rows(candidate: Candidate) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA secure_delete=ON")
    for _ in range(_ATTEMPTS):
        try:
            with transaction.atomic():
                row = Candidate.objects.filter(pk=candidate.pk)
                row.select_for_update().first()
                list(candidate.postings.select_for_update().values_list("pk"))
                _write_note(candidate)
                let_operators_start_again(candidate)
                row.delete()
        except (IntegrityError, OperationalError) as error:
            if why_unwritable(error):
                raise
            # On PostgreSQL, a worker added a row meanwhile, or held one while it waited for another.
            continue
        return
    raise ConflictError("Nothing was erased, because the database is busy. Try again.")


def _rewrite_files() -> None:
    if connection.vendor == "sqlite":
        for path in (Path(connection.settings_dict["NAME"]), queue_file()):
            if path.exists():
                _rewrite(path)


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
            "Once that is mended, the next start of the server, or `hermes-resume doctor`, clears them."
        )
