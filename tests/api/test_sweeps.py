import pytest

from tests.feedback.sweep.reviews import reviewed, swept


def test_a_sweep_is_queued_and_its_result_read(api, candidate, finish_tasks):
    reviewed(candidate, 2, title="Data Analyst")

    started = api.post("/api/sweeps")
    finish_tasks()

    assert (started.status_code, started.json()["status"]["sweeping"]) == (202, True)
    status = api.get("/api/status").json()["status"]
    assert status["proposals"] == status["last_sweep"]["proposals"] != []
    assert (status["sweeping"], status["last_sweep"]["metrics"]["wrong_skips"]) == (False, 2)


def test_the_schedule_can_be_paused(api):
    reply = api.post("/api/sweeps/schedule", {"every_hours": 12, "paused": True})

    assert reply.json()["status"]["schedule"] == {"every_hours": 12, "paused": True, "next_at": None}


@pytest.mark.parametrize("hours", [0, 10**20, "daily"])
def test_a_schedule_needs_a_sensible_interval(api, hours):
    assert api.post("/api/sweeps/schedule", {"every_hours": hours}).status_code == 400


def test_only_its_own_candidate_dismisses_a_question(api, outsider, candidate):
    reviewed(candidate, 3, job_description="Requirements:\n- Python, Django and PostgreSQL\n- Kafka")
    path = f"/api/questions/{swept(candidate).questions.get().pk}/dismiss"

    assert outsider.post(path).status_code == 404
    assert api.post(path).json()["status"]["questions"] == []
    assert api.post(path).status_code == 409
