"""Real processes, on the tests' own data folder."""

import json
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from hermes_resume.accounts.keys import create_key
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.runs.models import ResumePdf, Run, WorkerLease
from tests.conftest import BACKEND_JOB, TODAY, wait_until

MANAGE = Path(__file__).parents[2] / "manage.py"
BATCH = 12


@pytest.fixture
def start(transactional_db):
    started = []

    def start(*arguments):
        command = [sys.executable, MANAGE, *arguments]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def stop(process, how):
    """Children share their parent's pipes, so this returns only once they are gone too."""
    process.send_signal(how)
    return process.communicate(timeout=60)


def queue_a_batch(candidate):
    for number in range(BATCH):
        submit_posting(candidate, BACKEND_JOB.model_copy(update={"company_name": f"Depot {number}"}), today=TODAY)


def finished_runs():
    return list(Run.objects.exclude(finished_at=None).values())


def interrupt_mid_batch(process, how):
    count = len(finished_runs())
    wait_until(lambda: len(finished_runs()) > count)
    _, errors = stop(process, how)
    assert Run.objects.filter(status="running").exists()
    return errors


def assert_the_batch_finishes_once(already_finished):
    wait_until(lambda: not Run.objects.unfinished().exists())
    assert [run.status for run in Run.objects.all()] == ["ready"] * BATCH
    assert ResumePdf.objects.count() == BATCH
    assert all(run in finished_runs() for run in already_finished)


def test_kill_9_and_a_restart_lose_nothing_and_repeat_nothing(start, candidate):
    queue_a_batch(candidate)
    interrupt_mid_batch(start("serve", "--port", "0"), signal.SIGKILL)
    already_finished = finished_runs()

    start("serve", "--port", "0")

    assert_the_batch_finishes_once(already_finished)


def test_a_stopped_workers_runs_move_to_another(start, candidate):
    queue_a_batch(candidate)
    first = start("worker")
    errors = interrupt_mid_batch(first, signal.SIGTERM)
    assert first.returncode == 0
    assert "Traceback" not in errors
    assert not WorkerLease.objects.exists()
    already_finished = finished_runs()

    start("worker")

    assert_the_batch_finishes_once(already_finished)


def test_a_server_takes_postings_admits_no_second_server_and_stops_cleanly(start, candidate):
    server = start("serve", "--port", "0")
    base_url = server.stdout.readline().split()[-1]
    assert f"{base_url}/welcome/" in server.stdout.readline()
    headers = {"Authorization": f"Bearer {create_key(candidate, 'ingest')}", "Content-Type": "application/json"}
    request = Request(f"{base_url}/api/job-descriptions", BACKEND_JOB.model_dump_json().encode(), headers)

    with build_opener(ProxyHandler({})).open(request) as response:
        run_id = json.load(response)["run"]["id"]
    wait_until(Run.objects.filter(pk=run_id, status="ready").exists)

    second = start("serve", "--port", "0")
    assert "Another server is already using" in second.communicate()[1]
    assert second.returncode == 2
    assert stop(server, signal.SIGINT) == ("", "")
    assert server.returncode == 0


def test_a_busy_port_is_explained(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        server = start("serve", "--port", str(port))
        _, errors = server.communicate()

    assert server.returncode == 2
    assert errors == f"Can't listen on port {port}: Address already in use. Choose another with --port.\n"
