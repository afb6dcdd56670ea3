"""Real processes that share a PostgreSQL database and no folder."""

import json
import os
import signal
import subprocess
import sys
import threading
import uuid
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone

from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.models import Schedule, Task
from hermes_resume.runs.models import ResumePdf, Run, WorkerLease
from tests.conftest import BACKEND_JOB, TODAY, wait_until
from tests.servers import visitor
from tests.writers import writing

MANAGE = Path(__file__).parents[2] / "manage.py"

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="`python -m tests.postgres` runs these.")


@pytest.fixture
def machine(tmp_path):
    started = []

    def start(*arguments, **variables):
        own = {"HERMES_DATA_DIR": str(tmp_path / str(len(started))), "HERMES_LOG_FORMAT": "json", **variables}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen([sys.executable, MANAGE, *arguments], env=os.environ | own, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def test_servers_that_start_together_on_an_empty_database_accept_each_others_links(machine, postgres):
    url = postgres.url("together")
    servers = [machine("serve", "--no-worker", "--port", "0", HERMES_DATABASE_URL=url) for _ in range(2)]
    first, second = (server.stdout.readline().split()[-1] for server in servers)
    link = servers[0].stdout.readline().split()[-1]

    assert visitor().open(link.replace(first, second)).status == 200

    postgres.stop()
    postgres.start()
    assert visitor().open(f"{second}/readyz").status == 200


def test_a_run_outlives_a_stopped_worker_and_a_killed_one(transactional_db, endpoint, candidate, machine):
    calls, may_answer, unchanged = [], threading.Event(), writing({})

    def answer(body):
        calls.append(body)
        may_answer.wait(timeout=180)
        return unchanged(body)

    endpoint.answer = answer
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    stopped = machine("worker", "--processes", "1")
    wait_until(lambda: len(calls) == 1)
    stopped.send_signal(signal.SIGTERM)
    assert stopped.communicate(timeout=60) == ("", "Waiting for runs. Press Ctrl-C to stop.\n")
    assert stopped.returncode == 0

    killed = machine("worker", "--processes", "1")
    wait_until(lambda: len(calls) == 2)
    its_lease = WorkerLease.objects.get()
    last = machine("worker", "--processes", "1", HERMES_LOG_LEVEL="info")
    wait_until(lambda: WorkerLease.objects.count() == 2)
    nobody = str(uuid.uuid4())
    every = {"every": timedelta(days=1), "next_at": timezone.now()}
    Schedule.objects.create(candidate=candidate, name="complete_resume", subject=nobody, **every)
    wait_until(Task.objects.filter(subject=nobody).exclude(finished_at=None).exists)
    killed.kill()
    killed.wait()
    may_answer.set()
    its_lease.expires_at = timezone.now()
    its_lease.save()

    logged = next(json.loads(line) for line in last.stderr if "A run ended" in line)
    assert (logged["run_id"], logged["message"]) == (str(run.pk), "A run ended as ready.")
    assert (Run.objects.get().status, ResumePdf.objects.count()) == ("ready", 1)
    assert Task.objects.filter(subject=nobody).count() == 1
