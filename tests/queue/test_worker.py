import inspect
import pickle
import sqlite3
import threading
from contextlib import closing

import pytest
from dbos import DBOS
from django.db import connection
from sqlalchemy.exc import OperationalError

from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.worker import leases, workflows
from hermes_resume.queue.worker.lifecycle import working
from hermes_resume.runs.models import Run, WorkerLease
from pool.errors import UserError
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY, wait_until
from tests.writers import writing


def test_a_worker_finishes_runs_and_its_queue_holds_only_their_ids(worker, candidate, settings):
    runs = [submit_posting(candidate, posting, today=TODAY) for posting in (BACKEND_JOB, NURSING_JOB)]

    wait_until(lambda: not Run.objects.unfinished().exists())

    assert [Run.objects.get(pk=run.pk).status for run in runs] == ["ready", "skipped"]
    assert [DBOS.get_workflow_status(str(run.id)).input["args"] for run in runs] == [(str(run.id),) for run in runs]
    assert DBOS.retrieve_workflow(str(runs[0].id)).get_result(polling_interval_sec=0.02) is None
    assert [step["output"] for step in DBOS.list_workflow_steps(str(runs[0].id))] == [None]
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.DATA_DIR / "queue.sqlite3")) as queue:
            assert queue.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    else:
        with connection.cursor() as cursor:
            cursor.execute("SELECT workflow_uuid FROM dbos.workflow_status")
            assert (str(runs[0].id),) in cursor.fetchall()


def test_a_run_whose_workflow_ended_without_it_fails_instead_of_waiting_for_ever(worker, candidate):
    run = submit_posting(candidate, NURSING_JOB, today=TODAY)
    wait_until(lambda: not Run.objects.unfinished().exists())

    Run.objects.update(status="running", finished_at=None, report_json="")
    wait_until(lambda: not Run.objects.unfinished().exists())

    run.refresh_from_db()
    assert run.status == "failed"
    assert "no result" in run.reason


def test_calls_for_different_runs_overlap(endpoint, worker, candidate):
    both_are_waiting = threading.Barrier(2)
    unchanged = writing({})

    def answer(body):
        both_are_waiting.wait(timeout=60)
        return unchanged(body)

    endpoint.answer = answer
    for company in ("Marrow", "Kelp"):
        submit_posting(candidate, BACKEND_JOB.model_copy(update={"company_name": company}), today=TODAY)

    wait_until(lambda: not Run.objects.unfinished().exists())
    assert [run.status for run in Run.objects.all()] == ["ready", "ready"]


def test_a_lease_is_renewed_while_every_call_to_the_queue_hangs(transactional_db, monkeypatch):
    """As they do after an outage, when DBOS sleeps for up to a minute and a half before it tries again."""
    woken = threading.Event()
    monkeypatch.setattr(leases, "RENEW_EVERY_SECONDS", 0.05)
    with working("test"):
        monkeypatch.setattr(DBOS, "list_workflows", lambda **_: woken.wait() and [])
        try:
            for _ in range(3):
                WorkerLease.objects.all().delete()
                wait_until(WorkerLease.objects.exists)
        finally:
            woken.set()


def test_a_database_that_goes_away_during_the_start_is_named_in_one_line(transactional_db, monkeypatch):
    def launch():
        raise OperationalError("UPDATE versions", {}, Exception("The server closed the connection.\nA hint."))

    monkeypatch.setattr(DBOS, "launch", launch)

    with pytest.raises(UserError, match=r"couldn't start.*closed the connection\.$"), working("test"):
        pass

    assert not WorkerLease.objects.exists()


def test_what_the_queue_stores_of_a_fault_quotes_nothing(transactional_db):
    with pytest.raises(workflows.WorkFailedError) as raised:
        inspect.unwrap(workflows._step)(lambda *_: int("Noor Vance"), "an id")

    assert b"Noor" not in pickle.dumps(raised.value)
