"""PostgreSQL's text can't hold the NUL character, so a posting or a search with one would fail there alone."""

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
