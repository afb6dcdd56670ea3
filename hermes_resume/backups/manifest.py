"""A backup is a zip of this manifest and, for each table, a file with one JSON array a row."""

from datetime import datetime

from hermes_resume.backups.schema import MigrationKey
from pool.schema.base import Value

FORMAT = 1
MANIFEST_FILE = "manifest.json"
# These speak for browsers and processes of the installation that was backed up.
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
