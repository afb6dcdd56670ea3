"""What the commands that use the database do first."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from hermes_resume.writing import MAKE_ROOM, why_unwritable
from pool.errors import UserError

if TYPE_CHECKING:
    from pool.models import Candidate


def one_or_all(slug: str | None) -> list["Candidate"]:
    """Opens the database, and returns the candidate with this slug, or all of them."""
    open_database()
    from pool.models import Candidate
    from pool.revisions import find_candidate

    found = [find_candidate(slug)] if slug else list(Candidate.objects.order_by("slug"))
    if not found:
        raise UserError("There is no candidate yet. Add one with `hermes-resume candidate import`.")
    return found


# Any number that nothing else in the database locks.
_MIGRATION_LOCK = int.from_bytes(b"hermes")


class NoDatabaseError(UserError):
    pass


def open_database(*, finish_erasing: bool = True) -> None:
    """Start Django, and create or upgrade the database. Import models only after this."""
    import django
    from django.core.management import call_command
    from django.db import connection

    django.setup()
    from hermes_resume.backups.erase import BytesRemainError, finish_stopped_erasing
    from hermes_resume.backups.schema import applied_migrations, upgrade

    with explaining_no_database(), _one_process_at_a_time():
        # This refuses a database that a newer release has upgraded.
        applied_migrations()
        upgrade()
        # With nothing left to apply, this only fills Django's own tables.
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        if connection.vendor == "postgresql" and not os.environ.get("HERMES_SECRET_KEY"):
            _share_secret_key()
        try:
            if finish_erasing:
                finish_stopped_erasing()
        except BytesRemainError as warning:
            click.echo(f"Warning: {warning}", err=True)


@contextmanager
def explaining_no_database() -> Iterator[None]:
    from django.db import DatabaseError

    try:
        yield
    except (DatabaseError, OSError) as error:
        if cause := why_unwritable(error):
            raise NoDatabaseError(f"The database can't be used. {cause}. {MAKE_ROOM}") from None
        cause = str(error).partition("\n")[0]
        fix = "Check HERMES_DATABASE_URL, or the permissions and free space of HERMES_DATA_DIR, or restore a backup."
        raise NoDatabaseError(f"The database can't be used: {cause}. {fix}") from None


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    from django.conf import settings
    from django.db import connection
    from filelock import FileLock

    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    # The lock ends with its connection, whatever state a failed migration leaves the other one in.
    holder = connection.copy()
    try:
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
    finally:
        holder.close()


def _share_secret_key() -> None:
    """Machines have no folder in common, and each must accept the sessions and links that another has signed."""
    from django.conf import settings
    from django.core.management.utils import get_random_secret_key
    from django.db import connection

    # No model, so that no backup or export holds it.
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE TABLE IF NOT EXISTS hermes_secret_key AS SELECT %s::text AS value", [get_random_secret_key()]
        )
        cursor.execute("SELECT value FROM hermes_secret_key")
        settings.SECRET_KEY = cursor.fetchone()[0]
