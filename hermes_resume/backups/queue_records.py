"""DBOS's records of runs and tasks, reached from a process that may have no worker."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from uuid import UUID

from django.conf import settings
from django.db import connection

_IDS_AT_ONCE = 500


def queue_file() -> Path:
    return Path(settings.DATA_DIR) / "queue.sqlite3"


def forget_workflows(row_ids: Iterable[UUID]) -> None:
    if not (ids := list(map(str, row_ids))) or not _a_worker_has_run():
        return
    # These are slow to import, and every page's process imports this module.
    from dbos import DBOSClient

    from hermes_resume.queue.worker.lifecycle import queue_url

    client = DBOSClient(system_database_url=queue_url(), retry_connection_errors=False)
    try:
        for start in range(0, len(ids), _IDS_AT_ONCE):
            client.delete_workflows(ids[start : start + _IDS_AT_ONCE])
    finally:
        client.destroy()


def _a_worker_has_run() -> bool:
    """The first one makes the queue's tables."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT to_regclass('dbos.workflow_status') IS NOT NULL")
            return bool(cursor.fetchone()[0])
    if not queue_file().exists():
        return False
    with closing(sqlite3.connect(queue_file(), timeout=30)) as queue:
        return bool(queue.execute("SELECT 1 FROM sqlite_master WHERE name = 'workflow_status'").fetchone())
