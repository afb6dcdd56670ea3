"""What every new database connection is set up with."""

from collections.abc import Callable
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


def allow_any_text(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql" and _replacing_nul not in connection.execute_wrappers:
        # At the front, since Django takes a temporary wrapper off the end.
        connection.execute_wrappers.insert(0, _replacing_nul)


def _replacing_nul(execute: Callable[..., object], sql: str, values: Any, many: bool, context: object) -> object:
    return execute(sql, _replaced(values), many, context)


def _replaced(value: object) -> object:
    """Inputs, postings and reports are stored as JSON, which escapes NUL. Only copies for display change here."""
    if isinstance(value, str) and "\0" in value:
        return value.replace("\0", "\N{REPLACEMENT CHARACTER}")
    if isinstance(value, list):
        return [_replaced(item) for item in value]
    if isinstance(value, tuple):
        return tuple(map(_replaced, value))
    return value


# A machine that loses its power or network closes no connection, and PostgreSQL would keep its locks for two hours.
# The worker that takes over its runs would wait for those, and so would every process that starts.
# These are for the database's end of the connection, which then gives up within the time that a lease lasts.
_SETTINGS = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 4; "
    "SET tcp_user_timeout = 30000"
)


def ask_for_keepalives(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql":
        # Not among the options of the connection's start, where a pooler would refuse them.
        with connection.wrap_database_errors:
            connection.connection.execute(_SETTINGS)
