"""A machine that loses its power or network closes no connection, and PostgreSQL would keep its locks for two hours.

The worker that takes over its runs would wait for those, and so would every process that starts.
"""

from django.db.backends.base.base import BaseDatabaseWrapper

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
