from datetime import timedelta
from types import SimpleNamespace

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from hermes_resume.accounts import throttling
from hermes_resume.accounts.keys import create_key
from tests.people import PASSWORD, member

JOBS = "/api/job-descriptions"


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """A quarter of a minute past the minute."""
    clock = SimpleNamespace(now=615.0, time=lambda: clock.now)
    monkeypatch.setattr(throttling, "time", clock)
    return clock


def ask(key, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).get(JOBS, headers={"Authorization": f"Bearer {key}"})


def test_a_key_has_a_large_burst_and_then_waits_for_the_next_minute(candidate, clock):
    key = create_key(candidate, "operate")
    candidate.api_keys.update(counted_minute=10, requests=11_999)
    assert ask(key).status_code == 200

    refused = ask(key)
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    message = "The limit is 12,000 requests with one key a minute. Try again in 45 s."
    assert refused.json() == {"success": False, "message": message}
    assert ask(create_key(candidate, "operate")).status_code == 200

    clock.now += 45
    assert ask(key).status_code == 200


def test_a_keys_rate_holds_across_processes(candidate, monkeypatch):
    monkeypatch.setattr(throttling, "MOST_REQUESTS", 100)
    key = create_key(candidate, "operate")
    for _ in ("one process", "another"):
        assert {ask(key).status_code for _ in range(50)} == {200}
        throttling.counts.clear()

    assert ask(key).status_code == 429


def test_wrong_keys_are_throttled_by_address_and_shut_out_no_right_one(candidate):
    assert {ask(f"hr_{number}").status_code for number in range(60)} == {401}

    refused = ask("hr_another")
    assert (refused.status_code, refused["Retry-After"], refused.json()["success"]) == (429, "45", False)
    assert ask("hr_another", "127.0.0.2").status_code == 401
    assert ask(create_key(candidate, "operate")).status_code == 200


def test_failed_sign_ins_under_many_names_are_throttled_by_address_in_every_process(candidate, monkeypatch):
    monkeypatch.setattr(throttling, "MOST_FAILURES", 3)
    right = {"username": member(candidate).username, "password": PASSWORD}
    for number in range(3):
        assert Client().post("/sign-in", {"username": f"user{number}", "password": PASSWORD}).status_code == 200

    # Another process has none of this one's memory.
    throttling.counts.clear()
    refused = Client().post("/sign-in", right)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert Client(REMOTE_ADDR="127.0.0.2").post("/sign-in", right).status_code == 302

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(seconds=60))
    assert Client().post("/sign-in", right).status_code == 302
