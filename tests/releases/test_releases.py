"""What a release has written, every later one must open. A released version's files are never made again."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.installations import environment, hermes_resume

HERE = Path(__file__).parent
RELEASES = sorted(database.parent for database in HERE.glob("*/hermes.sqlite3"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def open_whole(release, data):
    command = [sys.executable, "-m", "tests.releases.open_whole", release / "candidate"]
    subprocess.run(command, env=environment(data), cwd=HERE.parents[1], check=True)


def test_the_first_release_is_kept():
    assert HERE / "0.1.0" in RELEASES


@each_release
def test_its_database_and_folder_open_whole(release, tmp_path):
    shutil.copy(release / "hermes.sqlite3", tmp_path)
    open_whole(release, tmp_path)


@each_release
def test_its_backup_restores_and_opens_whole(release, tmp_path):
    done = hermes_resume(tmp_path, "restore", release / "backup.zip")
    assert done.returncode == 0, done.stderr
    open_whole(release, tmp_path)
