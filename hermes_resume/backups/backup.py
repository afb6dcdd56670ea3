"""Writes a backup: a zip with a manifest and a file for each table, in which each row is a JSON array."""

import hashlib
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Model
from django.utils import timezone

from hermes_resume.backups.files import json_line, new_private_file
from hermes_resume.backups.schema import MigrationKey, applied_migrations, tables_after
from hermes_resume.backups.snapshot import ROWS_AT_ONCE, snapshot
from pool.errors import UserError
from pool.schema.base import Value

FORMAT = 1
MANIFEST_FILE = "manifest.json"
# Sessions and leases belong to the installation that was backed up, and mean nothing in another.
LEFT_OUT = {"django_session", "runs_workerlease"}


class Table(Value):
    columns: tuple[str, ...]
    rows: int
    sha256: str


class Manifest(Value):
    format: int
    app_version: str
    created_at: datetime
    migrations: tuple[MigrationKey, ...]
    tables: dict[str, Table]

    @property
    def rows(self) -> int:
        return sum(table.rows for table in self.tables.values())


def table_file(name: str) -> str:
    return f"tables/{name}.jsonl"


def back_up(path: Path) -> Manifest:
    """The database is read as it stands, not migrated, so that a backup can come before an upgrade."""
    with new_private_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive, snapshot():
        if not (migrations := applied_migrations()):
            raise UserError("There is no database to back up. Check HERMES_DATA_DIR and HERMES_DATABASE_URL.")
        tables = tables_after(migrations)
        manifest = Manifest(
            format=FORMAT,
            app_version=version("hermes-resume"),
            created_at=timezone.now(),
            migrations=tuple(migrations),
            tables={name: _write_table(archive, tables[name]) for name in sorted(tables.keys() - LEFT_OUT)},
        )
        archive.writestr(MANIFEST_FILE, manifest.model_dump_json(indent=2))
    return manifest


def _write_table(archive: ZipFile, model: type[Model]) -> Table:
    columns = tuple(field.attname for field in model._meta.fields)
    digest, count = hashlib.sha256(), 0
    with archive.open(table_file(model._meta.db_table), "w", force_zip64=True) as member:
        for row in model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE):
            line = json_line(row)
            member.write(line)
            digest.update(line)
            count += 1
    return Table(columns=columns, rows=count, sha256=digest.hexdigest())
