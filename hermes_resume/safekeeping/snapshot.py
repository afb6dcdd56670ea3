from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

# Some rows hold a PDF or an upload, so few are in memory at once.
ROWS_AT_ONCE = 100


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read in the block sees the database as it was at the first one. Writers don't wait for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` is set to take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
