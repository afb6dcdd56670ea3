import resource
import threading

import pytest
from django.db import connection

from hermes_resume.accounts.keys import create_key
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import ResumePdf, Run
from tests.conftest import wait_until
from tests.writers import writing


@pytest.mark.skipif(connection.vendor != "sqlite", reason="The limit is on the files that the server writes.")
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit a process that is running.")
def test_a_full_disk_refuses_new_work_and_accepted_work_finishes_once_there_is_room(serve, gates, candidate, endpoint):
    unchanged, asked, full = writing({}), threading.Event(), threading.Event()

    def answer_when_full(body):
        asked.set()
        full.wait()
        return unchanged(body)

    key = create_key(candidate, "ingest")
    server = serve()
    # The next writes of these three are a model's reply, the queue's checkpoint and a PDF.
    endpoint.answer = answer_when_full
    asking = server.submit("Reply", key).json()["run"]["id"]
    wait_until(asked.is_set)
    endpoint.answer = unchanged
    for company, point in (("Checkpoint", "saved"), ("Report", "rendering")):
        gates.hold(company, point)
        assert server.submit(company, key).status_code == 201
        gates.wait_for(company, point)

    room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
    full.set()
    gates.release()
    refusal = server.submit("Late", key)
    server.wait_for_line(f"{asking} waits for the database")
    server.wait_for_line(f"{Run.objects.get(posting__company_name='Report').pk} waits for the database")
    gates.wait_for(Run.objects.get(posting__company_name="Checkpoint").pk, "resume_workflow")

    assert refusal.status_code == 503
    assert "disk is full" in refusal.json()["message"]
    assert (JobPosting.objects.count(), Run.objects.unfinished().count()) == (3, 2)

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
    assert server.submit("Late", key).status_code == 201
    wait_until(lambda: not Run.objects.unfinished().exists())

    assert [run.status for run in Run.objects.all()] == ["ready"] * 4
    assert ResumePdf.objects.count() == len(endpoint.requests) == 4
