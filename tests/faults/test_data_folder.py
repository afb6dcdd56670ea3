"""Commands that are killed part-way, or that find the data folder read-only or full."""

import os
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.installations import environment, hermes_resume

ROOT = Path(__file__).parents[2]
RECORDING = "django.db.migrations.executor.MigrationExecutor.record_migration"
REWRITING = "hermes_resume.backups.erase._rewrite"


def released(data, release="0.2.0"):
    data.mkdir(mode=0o700)
    shutil.copy(ROOT / "tests/releases" / release / "hermes.sqlite3", data)
    return data


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    data = released(tmp_path_factory.mktemp("upgraded") / "data")
    assert hermes_resume(data, "status").returncode == 0
    return data


@pytest.fixture
def data(upgraded, tmp_path):
    return shutil.copytree(upgraded, tmp_path / "data")


def run(data, *command, **options):
    return subprocess.run(
        command, env=environment(data), cwd=ROOT, capture_output=True, text=True, check=False, timeout=120, **options
    )


def kill_at(function, data, *arguments):
    done = run(data, sys.executable, "-m", "tests.faults.killed", function, *arguments)
    assert done.returncode == -signal.SIGKILL, done.stderr


def holds_her_name(data):
    return any(b"Noor Vance" in path.read_bytes() for path in data.iterdir())


def dump(data):
    with closing(sqlite3.connect(data / "hermes.sqlite3")) as database:
        return list(database.iterdump())


def read_only(data, *arguments):
    for path in (*data.iterdir(), data):
        path.chmod(path.stat().st_mode & 0o500)
    as_a_user = []
    if os.geteuid() == 0:
        as_a_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        if not shutil.which("setpriv") or run(data, *as_a_user, "test", "!", "-w", data).returncode:
            pytest.skip("Permissions don't bind root, and it can't give that up here.")
    return run(data, *as_a_user, sys.executable, "manage.py", *arguments)


def full(data, *arguments):
    def forbid_writing():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    return run(data, sys.executable, "-B", "manage.py", *arguments, preexec_fn=forbid_writing)


@pytest.mark.parametrize(("next_command", "says"), [("candidate erase noor", "Erased noor"), ("doctor", "Database")])
def test_the_next_command_finishes_an_erasing_that_was_killed(data, next_command, says):
    kill_at(REWRITING, data, "candidate", "erase", "noor", "--confirm", "noor")
    assert holds_her_name(data)

    assert says in hermes_resume(data, *next_command.split()).stdout
    assert (holds_her_name(data), list(data.glob("*.erasing"))) == (False, [])


def test_erasing_again_clears_old_bytes_even_with_no_note_of_the_first_time(data):
    kill_at(REWRITING, data, "candidate", "erase", "noor", "--confirm", "noor")
    next(data.glob("*.erasing")).unlink()

    again = hermes_resume(data, "candidate", "erase", "noor", "--confirm", "noor")
    assert (again.returncode, "There is no candidate" in again.stderr, holds_her_name(data)) == (2, True, False)


def test_an_erasing_killed_before_its_commit_erases_nothing(data):
    before = dump(data)
    kill_at("django.db.models.QuerySet.delete", data, "candidate", "erase", "noor", "--confirm", "noor")
    assert hermes_resume(data, "status").returncode == 0
    assert (dump(data), list(data.glob("*.erasing"))) == (before, [])


def test_an_upgrade_that_is_killed_changes_nothing(tmp_path):
    before = dump(data := released(tmp_path / "data", "0.1.0"))
    kill_at(RECORDING, data, "status")
    assert dump(data) == before
    assert hermes_resume(data, "status", "noor").returncode == 0


def test_a_migration_that_was_committed_but_not_recorded_is_mended(tmp_path):
    data = released(tmp_path / "data", "0.1.0")
    kill_at(RECORDING, data, "django", "migrate", "web", "0002")
    left = "\n".join(dump(data))
    assert ("web_reruntally" in left, "0002_rerun_tally" in left) == (True, False)
    assert hermes_resume(data, "status", "noor").returncode == 0


def test_a_killed_backup_leaves_no_file(data, tmp_path):
    kill_at("hermes_resume.backups.backup._write_table", data, "backup", tmp_path / "backup.zip")
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize("fault", [read_only, full])
@pytest.mark.parametrize("command", ["key create noor --scope review", "serve --port 0"])
def test_a_folder_that_takes_no_writes_is_explained(data, fault, command):
    (data / "secret-key").unlink()
    done = fault(data, *command.split())
    assert (done.returncode, done.stderr.count("\n"), "HERMES_DATA_DIR" in done.stderr) == (2, 1, True), done.stderr


def test_a_disk_that_fills_after_the_database_has_opened_is_explained(data):
    before = dump(data)
    # An open connection keeps the side files, so the command can read.
    with closing(sqlite3.connect(data / "hermes.sqlite3")) as other:
        other.execute("SELECT * FROM pool_candidate").fetchall()
        done = full(data, "key", "create", "noor", "--scope", "review")
    assert (done.returncode, done.stderr.count("\n"), dump(data)) == (2, 1, before), done.stderr
    assert done.stderr.startswith("The disk is full")


@pytest.mark.parametrize("left", [(), ("-wal",), ("-wal", "-shm")], ids=["stopped", "log alone", "killed"])
def test_a_read_only_folder_is_backed_up_to_its_last_commit(data, tmp_path, left):
    (copy := tmp_path / "copy").mkdir()
    with closing(sqlite3.connect(data / "hermes.sqlite3", isolation_level=None)) as database:
        database.execute("UPDATE pool_candidate SET name = 'Noor Last'")
        if not left:
            database.execute("PRAGMA wal_checkpoint")
        for ending in ("", *left):
            shutil.copy(data / f"hermes.sqlite3{ending}", copy)
    before = {path: path.read_bytes() for path in copy.iterdir()}

    done = read_only(copy, "backup", tmp_path / "backup.zip")

    assert done.returncode == 0, done.stderr
    assert b"Noor Last" in ZipFile(tmp_path / "backup.zip").read("tables/pool_candidate.jsonl")
    assert {path: path.read_bytes() for path in copy.iterdir()} == before
