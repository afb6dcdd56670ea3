import signal
import threading

import pytest
from django.db import OperationalError, connection

from hermes_resume.queue.outages import is_outage
from tests.conftest import wait_until
from tests.writers import writing

# One more than a step gets for any other error.
TRIES = 6


def test_runs_outlast_a_database_that_goes_away_and_requests_get_503(serve, gates, postgres, endpoint):
    unchanged, asked, away = writing({}), threading.Event(), threading.Event()

    def answer_while_it_is_away(body):
        asked.set()
        away.wait()
        return unchanged(body)

    def statuses():
        replies = (
            server.request("GET", f"/api/runs/{run}", headers={"Authorization": f"Bearer {key}"}) for run in runs
        )
        return [reply.json()["run"]["status"] for reply in replies]

    server = serve(HERMES_DATABASE_URL=postgres.url("outage"), TEST_ADD_CANDIDATE="yes")
    key = server.wait_for_line("The key is").split()[-1]
    endpoint.answer = answer_while_it_is_away
    runs = [server.submit("Reply", key).json()["run"]["id"]]
    wait_until(asked.is_set)
    endpoint.answer = unchanged
    gates.hold("Report", "rendering")
    runs.append(server.submit("Report", key).json()["run"]["id"])
    gates.wait_for("Report", "rendering")

    postgres.stop()
    try:
        away.set()
        gates.release()
        server.wait_for_line(f"{runs[0]} waits for the database")
        wait_until(lambda: gates.visits(runs[1], "work_on") >= TRIES)
        refusal = server.submit("Late", key)
        page = server.request("GET", "/", cookies={"sessionid": "a" * 32})
    finally:
        postgres.start()

    assert (refusal.status_code, refusal.headers["Retry-After"], page.status_code) == (503, "10", 503)
    assert refusal.json()["message"].startswith("The database isn't answering.")
    assert "Work that was already accepted is safe." in page.text
    runs.append(server.submit("Late", key).json()["run"]["id"])
    wait_until(lambda: not {"queued", "running"} & set(statuses()))
    assert statuses() == ["ready"] * 3
    assert len(endpoint.requests) == 3

    gates.hold("Last", "rendering")
    last = server.submit("Last", key).json()["run"]["id"]
    gates.wait_for("Last", "rendering")
    postgres.stop()
    try:
        gates.release()
        server.wait_for_line(f"{last} waits for the database")
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(timeout=60) == 0
    finally:
        postgres.start()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite calls this an operational error.")
def test_a_statement_that_can_never_succeed_is_not_waited_for(db):
    with pytest.raises(OperationalError) as raised:
        connection.cursor().execute("SELECT * FROM nowhere")
    assert not is_outage(raised.value)
