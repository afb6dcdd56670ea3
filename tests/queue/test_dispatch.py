"""On a real queue that nobody takes work from, so that what is let in, and in what order, can be seen."""

import re
import uuid
from datetime import timedelta

import pytest
from dbos import DBOS
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from feedback.evaluation.development import evaluate, evaluate_with_model
from feedback.evaluation.final_test import run_final_test
from feedback.follow_up.schedule import check
from feedback.sweep.sweeping import sweep_task
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import queue_task
from hermes_resume.queue.worker import dispatch as dispatching
from hermes_resume.queue.worker.dispatch import WAITING_RUNS, WAITING_TASKS, Turns, dispatch
from hermes_resume.queue.worker.leases import RENEWALS_BEFORE_JUDGING, Lease
from hermes_resume.queue.worker.lifecycle import queue_url
from hermes_resume.runs.models import Run, WorkerLease
from pool.revisions import create_candidate
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY


@pytest.fixture
def queued(db, tmp_path, settings, monkeypatch):
    """A function that lists the ids in a queue, first in line first."""
    settings.DATA_DIR = tmp_path
    config = {"name": "hermes-resume", "system_database_url": queue_url(), "application_version": str(uuid.uuid4())}
    DBOS(config={**config, "enable_otlp": False, "log_level": "ERROR"})
    DBOS.listen_queues([])
    monkeypatch.setattr(DBOS, "wake_queue", lambda name: None)
    DBOS.launch()
    for name in ("runs", "tasks"):
        DBOS.register_queue(name, on_conflict="always_update")
    yield lambda name: [found.workflow_id for found in DBOS.list_workflows(queue_name=name, status="ENQUEUED")]
    DBOS.delete_workflows([found.workflow_id for found in DBOS.list_workflows(status="ENQUEUED")])
    DBOS.destroy()


def somebody(slug):
    return create_candidate(slug, builders.inputs(name="Ada Quill", email="ada@example.com"), author="ada")


def backlog(candidate, count):
    first = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    same = {name: getattr(first, name) for name in ("posting", "revision", "options_json", "engine_version")}
    Run.objects.bulk_create(Run(**same) for _ in range(count - 1))
    Task.objects.bulk_create(Task(candidate=candidate, name="work", subject=uuid.uuid4()) for _ in range(count))


def test_only_new_tasks_give_way_to_a_run_that_someone_waits_for(candidate, queued, monkeypatch):
    backlog(candidate, 1)
    older = queue_task(check, somebody("ada"), "ada")
    Task.objects.filter(pk=older.pk).update(created_at=timezone.now() - timedelta(hours=2))
    monkeypatch.setattr(dispatching, "PATIENCE_SECONDS", 3600)

    monkeypatch.setattr(dispatching, "is_hurried", lambda: True)
    dispatch()
    assert (len(queued("runs")), queued("tasks")) == (1, [str(older.pk)])

    monkeypatch.setattr(dispatching, "is_hurried", lambda: False)
    dispatch()
    assert len(queued("tasks")) == 2


def test_one_run_and_one_task_wait_behind_only_a_few_of_anothers_thousand(candidate, queued):
    backlog(candidate, 1000)
    dispatch()
    dispatch()
    ada = somebody("ada")
    backlog(ada, 1)
    nobodys = Task.objects.create(name="work", subject="a new candidate's resume")

    dispatch()

    assert queued("runs")[WAITING_RUNS:] == [str(Run.objects.get(posting__candidate=ada).pk)]
    assert set(queued("tasks")[WAITING_TASKS:]) == {str(ada.tasks.get(name="work").pk), str(nobodys.pk)}


def test_a_task_waits_until_the_same_one_that_is_under_way_has_finished(candidate, queued):
    same = {"candidate": candidate, "name": "work", "subject": "one"}
    first = Task.objects.create(**same, started_at=timezone.now())
    second = Task.objects.create(**same)
    dispatch()
    DBOS.cancel_workflow(*queued("tasks"))
    assert DBOS.get_workflow_status(str(first.pk))

    # This round finds that the first has ended, and the next queues the second.
    dispatch()
    assert queued("tasks") == []
    dispatch()
    assert queued("tasks") == [str(second.pk)]


def test_a_candidates_tasks_that_could_pay_for_the_same_calls_take_turns(candidate, queued, monkeypatch):
    monkeypatch.setattr("hermes_resume.queue.worker.dispatch.WAITING_TASKS", 9)
    paying = [sweep_task, check, evaluate_with_model, evaluate_with_model, run_final_test]
    in_turn = [str(queue_task(work, candidate, uuid.uuid4()).pk) for work in paying]
    free = {str(queue_task(evaluate, candidate, "free").pk), str(queue_task(check, somebody("ada"), "ada").pk)}

    for count, task_id in enumerate(in_turn, 1):
        dispatch()
        assert set(queued("tasks")) - free == set(in_turn[:count])
        assert free < set(queued("tasks"))
        Task.objects.filter(pk=task_id).update(started_at=timezone.now(), finished_at=timezone.now())


def test_more_candidates_than_fit_in_a_round_all_get_a_turn(db):
    for number in range(12):
        Task.objects.create(candidate=somebody(f"ada-{number}"), name="work", subject=number)
    turns = Turns("candidate_id")

    first, second, third = (turns.next_round(Task.objects.filter(finished_at=None)) for _ in range(3))

    assert len(first) < 12
    assert len(first | second) == 12
    assert third == first


def test_a_round_does_not_read_the_whole_backlog(candidate):
    backlog(candidate, 1000)
    with CaptureQueriesContext(connection) as queries:
        Turns("revision_id").next_round(Run.objects.unfinished())

    with connection.cursor() as cursor:
        for query in list(queries):
            if connection.vendor == "sqlite":
                plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
                assert "unfinished_runs" in plan
                assert "TEMP B-TREE" not in plan
            else:
                cursor.execute("ANALYZE runs_run")
                cursor.execute(f"EXPLAIN (ANALYZE, COSTS OFF) {query['sql']}")
                rows_read = re.findall(r"(?:rows=|Filter: )(\d+)", str(cursor.fetchall()))
                assert max(map(int, rows_read)) < 200


def test_a_lease_goes_by_the_databases_clock(queued, monkeypatch):
    now = timezone.now()
    WorkerLease.objects.create(executor_id="dead", expires_at=now - timedelta(seconds=1))
    monkeypatch.setattr(timezone, "now", lambda: now - timedelta(days=1))

    with Lease("slow clock") as lease:
        monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=1))
        for _ in range(RENEWALS_BEFORE_JUDGING):
            lease.tend()
        left = WorkerLease.objects.get()

    assert left.executor_id == "slow clock"
    assert now < left.expires_at < now + timedelta(minutes=1)
    assert not WorkerLease.objects.exists()


def test_after_an_outage_the_other_workers_get_time_to_renew_their_leases(queued):
    with Lease("first back") as lease:
        for _ in range(RENEWALS_BEFORE_JUDGING):
            lease.tend()
        WorkerLease.objects.create(executor_id="other", expires_at=timezone.now())
        WorkerLease.objects.update(expires_at=timezone.now() - timedelta(minutes=5))

        for _ in range(RENEWALS_BEFORE_JUDGING):
            lease.tend()
        assert WorkerLease.objects.count() == 2
        lease.tend()
        assert WorkerLease.objects.get().executor_id == "first back"
