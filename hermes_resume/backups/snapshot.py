"""A consistent view of the database for a backup or an export, even on a read-only disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import OperationalError, connection, transaction

from hermes_resume.writing import why_unwritable
from pool.errors import ConflictError

# Some rows hold a PDF or an upload, so few are in memory at once.
ROWS_AT_ONCE = 100


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the database as it was at the first one. Writers don't wait for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` is set to take the write lock.
        with _readable(), connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


@contextmanager
def _readable() -> Iterator[None]:
    """SQLite's readers write to a side file, which a read-only or full folder has no place for."""
    try:
        connection.introspection.table_names()
    except OperationalError as error:
        if not why_unwritable(error) or not Path(connection.settings_dict["NAME"]).exists():
            raise
    else:
        yield
        return
    with _without_side_files():
        yield


@contextmanager
def _without_side_files() -> Iterator[None]:
    usual = connection.settings_dict
    database, log = Path(usual["NAME"]), Path(f"{usual['NAME']}-wal")

    def last_writes() -> list[tuple[int, int]]:
        states = (path.stat() for path in (database, log) if path.exists())
        return [(state.st_mtime_ns, state.st_size) for state in states if state.st_size]

    connection.close()
    before = last_writes()
    # `immutable` would pass over the log, which holds the last commits of a server that was killed. A connection in
    # exclusive mode reads it with no side file, but can't lock a read-only database, hence the system with no locks.
    how = "vfs=unix-none" if log.exists() and log.stat().st_size else "immutable=1"
    options = {"init_command": "PRAGMA locking_mode=EXCLUSIVE"}
    connection.settings_dict = usual | {"NAME": f"{database.as_uri()}?mode=ro&{how}", "OPTIONS": options}
    try:
        yield
        if last_writes() != before:
            raise ConflictError("Something wrote to the database while it was being read. Try again.")
    finally:
        connection.close()
        connection.settings_dict = usual
