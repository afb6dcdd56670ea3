import io
import json
import logging
import sqlite3
import subprocess
import threading
from contextlib import closing
from zipfile import ZipFile

from click.testing import CliRunner
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection
from django.urls import reverse

from hermes_resume.backups.erase import erase_candidate
from hermes_resume.backups.export import rows_of
from hermes_resume.backups.queue_records import queue_file
from hermes_resume.cli import main
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.worker.lifecycle import working
from hermes_resume.runs.models import ResumePdf, Run
from pool.folder import read_candidate
from pool.models import Candidate
from pool.revisions import create_candidate, current_revision
from tests import builders
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY, wait_until
from tests.people import client_of, member
from tests.site import OWNER
from tests.writers import writing

HERS = ("Noor", "Vance", "Larkspur", "Marrow", "depots", "Too modest")


def all_that_is_stored():
    """Every table as text, the queue's included, and the raw bytes of SQLite's files."""
    with connection.cursor() as cursor:
        tables = connection.introspection.table_names()
        if connection.vendor == "postgresql":
            cursor.execute("SELECT 'dbos.' || tablename FROM pg_tables WHERE schemaname = 'dbos'")
            tables += [name for (name,) in cursor.fetchall()]
        text = ""
        for table in tables:
            cursor.execute(f"SELECT * FROM {table}")
            text += repr(cursor.fetchall())
    if queue_file().exists():
        with closing(sqlite3.connect(queue_file())) as queue:
            text += "".join(queue.iterdump())
    # Closing a file drops this process's locks on it, so another process reads them.
    return text + subprocess.getoutput(f"cat '{settings.DATA_DIR}'/*.sqlite3*", encoding="latin-1")


def test_every_table_is_a_candidates_or_known_not_to_be(candidate):
    others = set(apps.get_models(include_auto_created=True)) - set(rows_of(candidate))
    ours = {model._meta.label for model in others if not model.__module__.startswith(("django.", "axes."))}
    assert ours == {"runs.WorkerLease"}


def test_an_export_has_all_of_one_candidate_and_no_secret(everything, candidate, tmp_path):
    reply = client_of(User.objects.get(username=OWNER)).get(reverse("export-all", args=["noor"]))
    archive = ZipFile(io.BytesIO(reply.getvalue()))
    archive.extractall(tmp_path)
    assert read_candidate(tmp_path / "candidate").inputs == current_revision(candidate).inputs
    run = Run.objects.get(pk=everything["run_id"])
    name = f"Noor-Vance-Resume-Marrow-Logistics-Backend-Engineer.{run.pk}.pdf"
    assert archive.read(f"files/runs_resumepdf/{name}") == ResumePdf.objects.get(run=run).content
    reports = [json.loads(line)["report"] for line in archive.open("records/runs_run.jsonl")]
    assert json.loads(run.report_json) in reports

    counts = json.loads(archive.read("export.json"))["records"]
    for model, adas in rows_of(Candidate.objects.get(slug="ada")).items():
        assert counts[model._meta.db_table] == model.objects.count() - adas.count(), model
    content = b"".join(map(archive.read, archive.namelist())).decode("latin-1")
    secrets = [candidate.api_keys.get().digest, candidate.invitations.get().digest]
    secrets += User.objects.values_list("password", flat=True)
    assert [word for word in ("Ada Quill", "Osprey", *secrets) if word in content] == []


def test_erasing_in_settings_leaves_no_trace_and_spares_others(everything, candidate):
    ada = Candidate.objects.get(slug="ada")
    adas = {model: list(rows.values()) for model, rows in rows_of(ada).items()}
    client, page = client_of(User.objects.get(username=OWNER)), reverse("data", args=["noor"])
    assert client.post(page, {"confirmation": "ada"}).status_code == 422
    before = all_that_is_stored()
    assert all(word in before for word in HERS)

    assert b"The candidate is erased." in client.post(page, {"confirmation": " Noor "}, follow=True).content
    after = all_that_is_stored()
    assert [word for word in (*HERS, "%PDF") if word in after] == []
    assert {model: list(model.objects.values()) for model in adas} == adas


def test_an_operator_whose_only_candidate_is_erased_can_add_another(transactional_db, candidate):
    operator, reviewer = (client_of(member(candidate, role)) for role in ("operator", "reviewer"))
    erase_candidate(candidate)
    assert "setup/new_candidate.html" in [page.name for page in operator.get("/", follow=True).templates]
    assert reviewer.post(reverse("new-candidate")).status_code == 403


def test_erasing_during_a_run_leaves_nothing_in_the_queue(transactional_db, candidate, endpoint, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("dbos"), "propagate", True)
    asked, erased = threading.Event(), threading.Event()

    def answer_too_late(body):
        asked.set()
        erased.wait(90)
        return writing({})(body)

    endpoint.answer = answer_too_late
    with working("test"):
        runs = [submit_posting(candidate, job, today=TODAY) for job in (NURSING_JOB, BACKEND_JOB)]
        wait_until(lambda: asked.is_set() and Run.objects.filter(status="skipped").exists())
        assert str(runs[1].pk) in all_that_is_stored()
        erase_candidate(candidate)
        erased.set()
        ada = create_candidate("ada", builders.inputs(name="Ada Quill", email="ada@example.com"), author="ada")
        submit_posting(ada, NURSING_JOB, today=TODAY)
        assert wait_until(Run.objects.exclude(finished_at=None).first).status != "failed"
    after = all_that_is_stored()
    assert [word for word in (*HERS, *(str(run.pk) for run in runs)) if word in after] == []
    assert [record.message for record in caplog.records if record.exc_info] == []


def test_the_commands_export_and_ask_before_erasing(transactional_db, candidate, tmp_path):
    def run(*arguments, **options):
        return CliRunner().invoke(main, ["candidate", *arguments], **options).exit_code

    assert run("export-all", "noor", str(tmp_path / "all.zip")) == 0
    assert b"Noor Vance" in ZipFile(tmp_path / "all.zip").read("candidate/profile.yaml")
    assert (run("erase", "noor", input="yes\n"), Candidate.objects.count()) == (2, 1)
    assert (run("erase", "noor", input="noor\n"), Candidate.objects.count()) == (0, 0)
