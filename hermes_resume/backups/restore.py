"""Loads a backup into an empty database."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, DataError, IntegrityError, connection
from django.db.models import Model

from hermes_resume.backups.backup import LEFT_OUT, Manifest
from hermes_resume.backups.queue_records import forget_workflows
from hermes_resume.backups.reading import Backup, DamagedBackupError, open_backup
from hermes_resume.backups.schema import all_or_nothing, applied_migrations, migrate, tables_after
from hermes_resume.backups.snapshot import ROWS_AT_ONCE
from hermes_resume.queue.models import Task
from hermes_resume.runs.models import Run
from pool.errors import UserError

# Migrating fills these, so their rows don't mean that a database is in use.
_FILLED_BY_DJANGO = {"auth_permission", "django_content_type"}
_USE_A_NEW_ONE = "Point HERMES_DATA_DIR at a new folder, or HERMES_DATABASE_URL at a new database."


def restore(path: Path) -> Manifest:
    """Make the tables as the backup's release had them, load them, and migrate on, all in one transaction."""
    with open_backup(path) as backup, _explaining_a_refusal(), all_or_nothing():
        manifest = backup.manifest
        tables = tables_after(manifest.migrations)
        if tables.keys() - LEFT_OUT != manifest.tables.keys():
            raise DamagedBackupError(path, "its tables aren't those of its release")
        _require_unused(manifest)
        migrate(only=manifest.migrations)
        for name in manifest.tables:
            _load(backup, tables[name])
        connection.check_constraints()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
        migrate()
        # A queue that outlived its database may hold these as done, and would then never take them up.
        for model in (Run, Task):
            forget_workflows(model.objects.filter(finished_at=None).values_list("pk", flat=True))
    return manifest


@contextmanager
def _explaining_a_refusal() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise UserError(f"Nothing was restored. The database said: {_first_line(error)}") from error


def _require_unused(manifest: Manifest) -> None:
    applied = applied_migrations()
    tables = tables_after(applied)
    if any(tables[name]._base_manager.exists() for name in tables.keys() - LEFT_OUT - _FILLED_BY_DJANGO):
        raise UserError(f"This database already holds data, which a restore never replaces. {_USE_A_NEW_ONE}")
    if not set(applied) <= set(manifest.migrations):
        raise UserError(f"This database's tables were made by a later release than the backup's. {_USE_A_NEW_ONE}")


def _load(backup: Backup, model: type[Model]) -> None:
    """In SQL, because saving a model would stamp its `auto_now_add` fields anew."""
    name, quote = model._meta.db_table, connection.ops.quote_name
    by_name = {field.attname: field for field in model._meta.fields}
    columns = backup.manifest.tables[name].columns
    if sorted(columns) != sorted(by_name):
        raise DamagedBackupError(backup.path, f"the columns of {name} aren't those of its release")
    fields = [by_name[column] for column in columns]
    names, places = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    rows = (
        [field.get_db_prep_save(field.to_python(value), connection) for field, value in zip(fields, row, strict=True)]
        for row in backup.rows(name)
    )
    try:
        with connection.cursor() as cursor:
            if name in _FILLED_BY_DJANGO:
                cursor.execute(f"DELETE FROM {quote(name)}")
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                cursor.executemany(f"INSERT INTO {quote(name)} ({names}) VALUES ({places})", batch)
    except (ValidationError, ValueError, TypeError) as error:
        raise DamagedBackupError(backup.path, f"a row of {name} can't be read") from error
    except (DataError, IntegrityError) as error:
        raise UserError(f"Nothing was restored. The database refused a row of {name}: {_first_line(error)}") from error


def _first_line(error: Exception) -> str:
    """PostgreSQL goes on to quote the row."""
    return str(error).partition("\n")[0]
