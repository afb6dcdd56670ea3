"""Reading a JSON body, within limits of depth and size."""

from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser

MAX_JSON_DEPTH = 50
# Validation keeps an error for each wrong value, and a body has room for enough of them to fill the memory.
MAX_JSON_VALUES = 50_000
_TOO_DEEP = f"it is nested more than {MAX_JSON_DEPTH} deep."


class BoundedJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        try:
            body = _storable(super().parse_body(request), depth=0)
        except RecursionError:
            raise ValueError(_TOO_DEEP) from None
        if _values_in(body) > MAX_JSON_VALUES:
            raise ValueError(f"it has more than {MAX_JSON_VALUES:,} values.")
        return body


def _values_in(value: Any) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + sum(map(_values_in, value)) if isinstance(value, list) else 1


def _storable(value: Any, depth: int) -> Any:
    """Without NUL, which PostgreSQL can neither store nor search for."""
    if depth > MAX_JSON_DEPTH:
        raise ValueError(_TOO_DEEP)
    if isinstance(value, str):
        return value.replace("\0", "")
    if isinstance(value, list):
        return [_storable(item, depth + 1) for item in value]
    if isinstance(value, dict):
        return {_storable(key, depth): _storable(item, depth + 1) for key, item in value.items()}
    return value
