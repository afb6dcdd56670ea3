"""How inputs and other JSON are kept in the database."""

from collections.abc import Callable
from threading import Lock

from pool.errors import UserError
from pool.schema.inputs import Inputs

# Stored with every row that holds JSON, so that a later schema can tell which ones to upgrade as it reads them.
FORMAT = 2
CACHED_REVISIONS = 64

_parsed: dict[str, Inputs] = {}
_lock = Lock()


def refuse_newer(stored_format: int, what: str) -> None:
    if stored_format > FORMAT:
        raise UserError(
            f"This {what} was saved by a newer release of Hermes Resume: it has format {stored_format}, "
            f"and this release reads {FORMAT}. Upgrade to open it."
        )


def cached_inputs(revision_hash: str, read: Callable[[], Inputs]) -> Inputs:
    """`read` is called only on a miss, so a query may defer the large column that it parses."""
    inputs = _parsed.get(revision_hash) or read()
    with _lock:
        _parsed.pop(revision_hash, None)
        _parsed[revision_hash] = inputs
        if len(_parsed) > CACHED_REVISIONS:
            del _parsed[next(iter(_parsed))]
    return inputs
