import hashlib
import json
import stat
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection

from hermes_resume.backups import backup
from hermes_resume.backups.backup import LEFT_OUT, back_up
from hermes_resume.backups.restore import restore
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.models import Task
from hermes_resume.runs.models import Run
from pool.errors import UserError
from pool.models import Candidate
from pool.revisions import verify_chain
from tests.conftest import NURSING_JOB, TODAY
from tests.installations import ALIAS, connected, hermes_resume


def every_row(alias="default"):
    models = [model for model in apps.get_models(include_auto_created=True) if model._meta.db_table not in LEFT_OUT]
    return {model._meta.db_table: list(model.objects.using(alias).order_by("pk").values()) for model in models}


def altered(path, change):
    """A copy, in which `change` has been at the manifest and the other files."""
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files.pop("manifest.json"))
    change(manifest, files)
    with ZipFile(path.with_name("altered.zip"), "w") as archive:
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return path.with_name("altered.zip")


@pytest.fixture
def saved(transactional_db, candidate, tmp_path):
    submit_posting(candidate, NURSING_JOB, today=TODAY)
    back_up(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_every_row_survives_on_both_databases(everything, tmp_path, postgres):
    back_up(tmp_path / "backup.zip")
    before = every_row()
    assert before["runs_resumepdf"][0]["content"].startswith(b"%PDF")
    for url in ("", postgres.url("restored")):
        done = hermes_resume(tmp_path / "new", "restore", tmp_path / "backup.zip", url=url)
        assert done.returncode == 0, done.stderr
        with connected(tmp_path / "new", url):
            assert every_row(ALIAS) == before
            assert verify_chain(Candidate.objects.using(ALIAS).get(slug="noor")) == []
            assert User.objects.using(ALIAS).create(username="next").pk > before["auth_user"][-1]["id"]


def test_a_write_meanwhile_neither_waits_nor_shows(transactional_db, candidate, tmp_path, monkeypatch):
    write_table = backup._write_table

    def submit():
        submit_posting(candidate, NURSING_JOB, today=TODAY)
        connection.close()

    def write_with_company(archive, model):
        if model._meta.db_table == "runs_run":
            with ThreadPoolExecutor() as other:
                other.submit(submit).result()
        return write_table(archive, model)

    monkeypatch.setattr(backup, "_write_table", write_with_company)
    tables = back_up(tmp_path / "backup.zip").tables
    assert (tables["runs_jobposting"].rows, tables["runs_run"].rows, Run.objects.count()) == (0, 0, 1)


def test_it_is_private_whole_or_absent_and_replaces_nothing(saved, monkeypatch):
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    with pytest.raises(UserError, match="already exists"):
        back_up(saved)

    def fill_the_disk(archive, model):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backup, "_write_table", fill_the_disk)
    with pytest.raises(UserError, match="No space left"):
        back_up(saved.with_name("second.zip"))
    assert list(saved.parent.iterdir()) == [saved]


def test_what_cant_be_restored_is_refused_by_name(saved):
    before = every_row()
    runs = "tables/runs_run.jsonl"
    for cause, change in {
        "already holds data": lambda manifest, files: None,
        "newer release.*format 2": lambda manifest, files: manifest.update(format=2, unheard_of=True),
        "newer release.*pool.later": lambda manifest, files: manifest["migrations"].append(["pool", "later"]),
        "damaged.*runs_run.*checksum": lambda manifest, files: files.update({runs: files[runs].upper()}),
        "damaged.*runs_run.*can't be read": lambda manifest, files: files.pop(runs),
        "damaged.*its tables": lambda manifest, files: manifest["tables"].pop("runs_run"),
        "damaged.*manifest": lambda manifest, files: manifest.clear(),
    }.items():
        with pytest.raises(UserError, match=cause):
            restore(altered(saved, change))
    saved.write_bytes(saved.read_bytes()[:-40])
    with pytest.raises(UserError, match="isn't a whole zip"):
        restore(saved)
    assert every_row() == before


def test_a_failed_restore_leaves_nothing_and_the_next_resumes_work(saved, finish_runs):
    def lose_the_postings(manifest, files):
        files["tables/runs_jobposting.jsonl"] = b""
        manifest["tables"]["runs_jobposting"].update(rows=0, sha256=hashlib.sha256().hexdigest())

    Candidate.objects.all().delete()
    Task.objects.all().delete()
    empty = every_row()
    with pytest.raises(UserError, match="Nothing was restored"):
        restore(altered(saved, lose_the_postings))
    assert every_row() == empty
    restore(saved)
    finish_runs()
    assert Run.objects.get().status == "skipped"
