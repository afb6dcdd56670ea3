import pytest
from django.urls import reverse

from hermes_resume.runs.models import Run
from tests.conftest import BACKEND_JOB
from tests.model_server import failure
from tests.writers import writing

HONEST = "Developed a shipment tracking API in Python and Django for 300 depots"
INFLATED = "Cut PostgreSQL query time by 54% by rewriting the slowest reports"


def latest(finish_runs):
    finish_runs()
    return Run.objects.latest("created_at")


def test_a_reviewer_sees_what_was_refused_and_accepts_the_rest(endpoint, reviewer, run_posting, finish_runs):
    endpoint.answer = writing({"tracking": HONEST, "queries": INFLATED})
    run = run_posting()

    page = reviewer.get(f"/runs/{run.id}").text
    assert "New wording from the model" in page
    assert INFLATED in page.partition("1 refused")[2]

    reviewer.post(f"/runs/{run.id}/wording", {"all": "accept"})
    printed = [line.text for line in latest(finish_runs).report.lines]
    assert HONEST in printed
    assert INFLATED not in printed


@pytest.mark.parametrize(("button", "calls"), [({}, 1), ({"without_model": "1"}, 0)])
def test_a_failing_endpoint_fails_the_run_until_a_person_chooses(
    endpoint, reviewer, run_posting, finish_runs, button, calls
):
    endpoint.answer = lambda body: failure(401, f"Bad key {endpoint.key}")
    run = run_posting()

    page = reviewer.get(f"/runs/{run.id}").text
    assert run.status == "failed"
    assert "Run without the model" in page
    assert "HERMES_LLM_API_KEY" in page
    assert endpoint.key not in page + run.report_json + run.options_json

    endpoint.answer = writing({})
    reviewer.post(f"/runs/{run.id}/rerun", button)
    again = latest(finish_runs)
    assert (again.status, len(again.report.calls)) == ("ready", calls)


def test_an_operator_tests_the_connection_and_never_sees_the_key(endpoint, operator, reviewer):
    page = operator.post("/c/noor/settings/model").text
    assert "The model answered" in page
    assert endpoint.key not in page
    assert reviewer.post("/c/noor/settings/model").status_code == 403


def test_a_rewording_that_claims_more_is_offered_as_a_correction(reviewer, run_posting):
    run = run_posting()
    address = f"/runs/{run.id}/on/line/reword?id=queries"

    refusal = reviewer.post(address, {"text": INFLATED})
    assert refusal.status_code == 422
    assert 'name="as_correction"' in refusal.text

    reviewer.post(address, {"text": INFLATED, "as_correction": "1"})
    assert [edit.op for edit in run.feedback.get().proposal.edits] == ["correct_fact"]


def test_an_earlier_rejection_shows_and_accepting_all_leaves_it(endpoint, reviewer, run_posting, finish_runs):
    endpoint.answer = writing({"tracking": HONEST})
    first, second = run_posting(), run_posting(BACKEND_JOB.model_copy(update={"company_name": "Kelp Freight"}))
    reviewer.post(f"/runs/{first.id}/wording", {"all": "reject"})

    page = reviewer.get(f"/runs/{second.id}").text
    assert f'href="/runs/{first.id}">another job' in page.partition(">Rejected</span>")[2]
    reviewer.post(f"/runs/{second.id}/wording", {"all": "accept"})
    rejected = latest(finish_runs)
    assert [line.status for line in rejected.report.rewordings if line.id == "tracking"] == ["rejected"]

    assert "Accept it after all" in reviewer.get(f"/runs/{rejected.id}").text
    reviewer.post(f"/runs/{rejected.id}/wording", {"line-tracking": "accept"})
    assert HONEST in [line.text for line in latest(finish_runs).report.lines]


def test_an_acceptance_is_withdrawn_on_the_runs_page(endpoint, operator, candidate, run_posting, finish_runs):
    endpoint.answer = writing({"tracking": HONEST})
    operator.post(f"/runs/{run_posting().id}/wording", {"all": "accept"})
    accepted = latest(finish_runs)

    page = operator.get(f"/runs/{accepted.id}").text
    assert "Withdraw the acceptance" in page
    assert "Rerun it to see how" not in page
    assert "Developed" in operator.get(reverse("proposal", args=[candidate.proposals.get().pk])).text
    operator.post(f"/runs/{accepted.id}/wording", {"line-tracking": "reject"})
    operator.post(f"/runs/{latest(finish_runs).id}/rerun")
    assert HONEST not in [line.text for line in latest(finish_runs).report.lines]
