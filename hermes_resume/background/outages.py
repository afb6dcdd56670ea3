"""Tells a database that is away or full, which passes, from a fault in the work, which would only recur."""

import sqlite3

from django.db import InterfaceError, OperationalError

RETRY_AFTER_SECONDS = 10

# PostgreSQL's SQLSTATEs for "disk full", and for the class "program limit exceeded".
_DISK_FULL = "53100"
_OVER_A_LIMIT = "54"


def is_outage(error: object) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # Both drivers also report some statements that can never succeed as operational errors.
    return _sqlite_code(error) != sqlite3.SQLITE_ERROR and not _sqlstate(error).startswith(_OVER_A_LIMIT)


def explain_outage(error: BaseException) -> str:
    """For anyone who made a request, so it holds none of the driver's words, which name hosts and users."""
    if _sqlite_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or _sqlstate(error) == _DISK_FULL:
        return "The server's disk is full or can't be written to, so this wasn't saved. Try again once there is room."
    return "The database isn't answering. Work that was already accepted is safe. Try again in a moment."


def _sqlite_code(error: BaseException) -> int:
    # The low byte of an extended result code is its primary code.
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF


def _sqlstate(error: BaseException) -> str:
    return getattr(error.__cause__, "sqlstate", None) or ""
