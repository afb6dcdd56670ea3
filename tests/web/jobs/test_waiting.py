import pytest
from django.urls import reverse

from feedback.history.reruns import rerun_affected
from hermes_resume.jobs.intake import receive_posting, runs_on_arrival
from hermes_resume.runs.models import Run
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.people import client_of, member
from tests.site import routes


@pytest.fixture
def browser(candidate):
    client = client_of(member(candidate))
    client.post(reverse("intake", args=["noor"]), {"arrival": "wait"})
    return client


@pytest.fixture
def jobs(candidate, browser):
    return [receive_posting(candidate, posting, today=TODAY) for posting in (BACKEND_JOB, NURSING_JOB)]


def bulk(browser, action, ticked, shown):
    form = {"action": action, "job": [job.id for job in ticked], "waiting": [job.id for job in shown]}
    return browser.post(reverse("jobs-bulk", args=["noor"]), form, follow=True).text


def test_every_page_copes_with_jobs_that_have_no_run(candidate, browser, jobs):
    assert not runs_on_arrival(candidate)
    for route in routes():
        if route.parameters == ("slug",):
            assert browser.get(reverse(route.name, args=["noor"])).status_code < 500, route.name
    assert browser.get("/", follow=True).status_code == 200
    assert browser.get(reverse("jobs", args=["noor"]), {"status": "waiting"}).text.count('name="waiting"') == 2
    assert (rerun_affected(candidate, today=TODAY).unfinished, Run.objects.count()) == (0, 0)


def test_a_waiting_job_is_read_and_run_once_from_its_page(browser, jobs):
    assert "cold-chain freight" in browser.get(reverse("job", args=["noor", jobs[0].id])).text
    for _ in range(2):
        reply = browser.post(reverse("run-job", args=["noor", jobs[0].id]), follow=True)

    assert reply.redirect_chain[-1][0] == reverse("run", args=[Run.objects.get().id])


def test_ticked_jobs_are_run_and_the_rest_can_follow(browser, jobs):
    assert "Run it first" in bulk(browser, "apply", jobs, jobs)
    assert "Queued: 1 job." in bulk(browser, "run", jobs[:1], jobs)
    assert "Queued: 1 job." in browser.post(reverse("run-waiting", args=["noor"]), follow=True).text
    assert "run already" in bulk(browser, "run", jobs, jobs)
    assert Run.objects.count() == 2


def test_an_archived_job_is_not_run_with_the_rest(browser, jobs):
    bulk(browser, "archive", jobs[:1], jobs)
    browser.post(reverse("run-waiting", args=["noor"]))

    assert Run.objects.get().posting == jobs[1]
