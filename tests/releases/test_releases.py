"""What a release has written, every later one must open. A released version's files are never made again."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.installations import environment, hermes_resume

HERE = Path(__file__).parent
RELEASES = sorted(database.parent for database in HERE.glob("*/hermes.sqlite3"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
WAITING = """
import json
from hermes_resume.commands._database import open_database
open_database()
from pool.confirming import waiting_lines
from pool.revisions import current_revision, find_candidate
print(json.dumps([line.item.id for line in waiting_lines(current_revision(find_candidate("noor")).inputs)]))
"""
FINISHING = """
import json, operator
from hermes_resume.commands._database import open_database
open_database()
import hermes_resume.queue.worker.catalog
from hermes_resume.queue.models import Schedule, Task
from hermes_resume.queue.tasks import carry_out
from hermes_resume.queue.work import WORK_BY_NAME
assert {row.name for model in (Task, Schedule) for row in model.objects.all()} <= WORK_BY_NAME.keys()
queued = list(Task.objects.filter(finished_at=None).values_list("pk", flat=True))
for pk in queued:
    carry_out(str(pk), operator.call)
print(json.dumps([task.error for task in Task.objects.filter(pk__in=queued).exclude(finished_at=None)]))
"""


def open_whole(release, data, url=""):
    command = [sys.executable, "-m", "tests.releases.open_whole", release / "candidate"]
    subprocess.run(command, env=environment(data, url), cwd=HERE.parents[1], check=True)


def test_the_first_release_and_this_one_are_kept():
    assert {"0.1.0", version("hermes-resume")} <= {release.name for release in RELEASES}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """A function that gives a release's database after its upgrade, which is done once."""

    @cache
    def upgrade(release):
        data = tmp_path_factory.mktemp("upgraded")
        shutil.copy(release / "hermes.sqlite3", data)
        assert hermes_resume(data, "status").returncode == 0
        return data / "hermes.sqlite3"

    return upgrade


@each_release
def test_an_upgrade_keeps_every_stored_value(release, upgraded, tmp_path):
    shutil.copy(release / "hermes.sqlite3", tmp_path / "before.sqlite3")
    shutil.copy(upgraded(release), tmp_path)

    with closing(sqlite3.connect(tmp_path / "hermes.sqlite3")) as database:
        database.execute("ATTACH ? AS old", [str(tmp_path / "before.sqlite3")])
        tables = database.execute("SELECT name FROM old.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        for (table,) in tables.fetchall():
            # A task's function became its name, which the next test follows.
            names = (row[1] for row in database.execute(f"PRAGMA old.table_info({table})") if row[1] != "function")
            columns = ", ".join(f"[{name}]" for name in names)
            lost = database.execute(f"SELECT {columns} FROM old.{table} EXCEPT SELECT {columns} FROM main.{table}")
            assert (table, lost.fetchall()) == (table, [])


def test_tasks_that_a_release_left_queued_are_done(tmp_path):
    shutil.copy(HERE / "0.2.0" / "hermes.sqlite3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "hermes.sqlite3")) as database, database:
        each_kind = "SELECT max(id) FROM background_task GROUP BY function"
        queued = database.execute(
            f"UPDATE background_task SET started_at = NULL, finished_at = NULL WHERE id IN ({each_kind})"
        ).rowcount

    done = subprocess.run([sys.executable, "-c", FINISHING], env=environment(tmp_path), capture_output=True, check=True)

    assert queued
    assert json.loads(done.stdout) == [""] * queued


@pytest.mark.parametrize("undone", [("sent",), ("accepted",), ("sent", "accepted")], ids=repr)
def test_only_lines_on_an_accepted_or_sent_resume_are_confirmed(tmp_path, undone):
    """That resume printed all five facts, and one of them was corrected afterwards."""
    undo = {"sent": "UPDATE runs_jobposting SET sent_run_id = NULL", "accepted": "DELETE FROM runs_signoff"}
    shutil.copy(HERE / "0.2.0" / "hermes.sqlite3", tmp_path)
    with closing(sqlite3.connect(tmp_path / "hermes.sqlite3")) as database:
        database.executescript(";".join(undo[name] for name in undone))

    done = subprocess.run([sys.executable, "-c", WAITING], env=environment(tmp_path), capture_output=True, check=True)

    every_fact = ["tracking", "queries", "mentoring", "invoices", "tides"]
    assert json.loads(done.stdout) == (every_fact if len(undone) == 2 else ["queries"])


@each_release
def test_its_database_and_folder_open_whole(release, upgraded, tmp_path):
    shutil.copy(upgraded(release), tmp_path)
    open_whole(release, tmp_path)


@each_release
def test_its_backup_restores_and_opens_whole(release, tmp_path, request):
    """One goes to PostgreSQL, which refuses to alter a table while checks of its changed rows are pending."""
    url = request.getfixturevalue("postgres").url("release") if release.name == "0.2.0" else ""
    done = hermes_resume(tmp_path, "restore", release / "backup.zip", url=url)
    assert done.returncode == 0, done.stderr
    open_whole(release, tmp_path, url)
