"""Waits out a database that is down or full. Any other error would only recur, so it is raised."""

import logging
import sqlite3
import time
from collections.abc import Callable

from django.db import Error, InterfaceError, InternalError, OperationalError, connection

from hermes_resume import logs
from hermes_resume.queue.work import Result
from hermes_resume.writing import why_unwritable

RETRY_AFTER_SECONDS = 10
_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 10

# PostgreSQL's SQLSTATEs for "disk full", for "read-only transaction", and for the class "program limit exceeded".
_DISK_FULL = "53100"
_READ_ONLY = "25006"
_OVER_A_LIMIT = "54"

logger = logging.getLogger(__name__)


def outlasting_outages(action: Callable[[], Result], pause: Callable[[float], None] = time.sleep) -> Result:
    """Try until the database is back, however long that takes. The action must be safe to repeat."""
    seconds = _FIRST_PAUSE_SECONDS
    while True:
        try:
            return action()
        except Error as error:
            # A transaction can only be tried again as a whole.
            if not is_outage(error) or connection.in_atomic_block:
                raise
            connection.close()
            if seconds == _FIRST_PAUSE_SECONDS:
                logger.warning("%s waits for the database. %s", logs.run_id.get() or "The work", explain_outage(error))
        pause(seconds)
        seconds = min(2 * seconds, _LONGEST_PAUSE_SECONDS)


def drop_connection() -> None:
    """Call this before asking a model, which can take longer than a database keeps an idle connection."""
    if not connection.in_atomic_block:
        connection.close()


def is_outage(error: object) -> bool:
    if isinstance(error, InternalError):
        # As during a failover, while the address leads to a standby.
        return _sqlstate(error) == _READ_ONLY
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # Both drivers also report some statements that can never succeed as operational errors.
    return _sqlite_code(error) != sqlite3.SQLITE_ERROR and not _sqlstate(error).startswith(_OVER_A_LIMIT)


def explain_outage(error: BaseException) -> str:
    """For anyone who made a request, so it holds none of the driver's words, which name hosts and users."""
    if why_unwritable(error) or _sqlstate(error) == _DISK_FULL:
        return "The server's disk is full or can't be written to, so this wasn't saved. Try again once there is room."
    return "The database isn't answering. Work that was already accepted is safe. Try again in a moment."


def _sqlite_code(error: BaseException) -> int:
    # The low byte of an extended result code is its primary code.
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF


def _sqlstate(error: BaseException) -> str:
    return getattr(error.__cause__, "sqlstate", None) or ""
