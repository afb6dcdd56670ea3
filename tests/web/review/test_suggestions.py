import re
from html import unescape

import pytest

from feedback.proposals.deciding import approve
from feedback.proposals.proposing import propose
from hermes_resume.queue.models import Task
from hermes_resume.runs.models import Run
from pool.edits import HideFact
from tests.model_server import failure
from tests.writers import sent, writing

PLAIN = "Rewrote the slowest reports, cutting PostgreSQL query time by 45%"
GRAND = "Masterminded new reports, cutting PostgreSQL query time by 45%"
INFLATED = "Cut PostgreSQL query time by 54% by rewriting the slowest reports"


def offering(*texts):
    judge = writing({}, doubted=[GRAND])
    return lambda body: judge(body) if "claims" in sent(body) else {"lines": [{"id": "f1", "text": t} for t in texts]}


@pytest.fixture
def run(endpoint, run_posting):
    endpoint.answer = writing({})
    made = run_posting()
    endpoint.requests.clear()
    return made


def suggest(client, run):
    return client.post(f"/runs/{run.id}/suggest", {"fact": "queries"}, follow=True).text


def panel(client, run):
    return client.get(f"/runs/{run.id}/on/line?id=queries").text


def test_three_wordings_come_with_verdicts_and_one_is_chosen(endpoint, reviewer, run, finish_tasks):
    endpoint.answer = offering(PLAIN, PLAIN, GRAND, INFLATED, "Sped up the slowest PostgreSQL reports by 45%")
    assert "Suggest three wordings" in panel(reviewer, run)
    suggest(reviewer, run)
    assert "The model is writing" in suggest(reviewer, run)
    assert endpoint.requests == []

    finish_tasks()
    page = panel(reviewer, run)
    assert re.findall(r">(Supported|Check this|Refused)<", page) == ["Supported", "Check this", "Refused"]
    assert "<ins>Masterminded new reports, cutting</ins>" in page
    assert page.count("Use this wording") == 2
    assert (len(endpoint.requests), len(sent(endpoint.requests[0])["facts"])) == (2, 1)

    form = next(form for form in page.split("<form") if f'value="{PLAIN}"' in form)
    fields = {name: unescape(value) for name, value in re.findall(r'name="(\w+)" value="([^"]*)"', form)}
    reviewer.post(unescape(re.search(r'action="([^"]+)"', form)[1]), fields)
    assert PLAIN in run.feedback.get().proposal.edits[0].model_dump_json()


def test_a_failure_is_shown_and_can_be_tried_again(endpoint, reviewer, run, finish_tasks):
    endpoint.script(failure(401))
    endpoint.answer = offering(PLAIN)
    suggest(reviewer, run)
    finish_tasks(allow_errors=True)
    assert "Check HERMES_LLM_API_KEY" in panel(reviewer, run)
    suggest(reviewer, run)
    finish_tasks()
    assert "Use this wording" in panel(reviewer, run)


def test_a_fact_that_was_hidden_meanwhile_is_not_sent(endpoint, operator, candidate, run, finish_tasks):
    suggest(operator, run)
    approve(propose(run.revision, [HideFact(fact="queries")], author="noor", summary="Private"), author="noor")
    finish_tasks(allow_errors=True)
    assert "hidden or removed" in Task.objects.exclude(error="").get().error
    assert not any("slowest reports" in str(request) for request in endpoint.requests)


def test_nothing_is_offered_without_a_model(reviewer, run_posting):
    run = run_posting()
    assert "Suggest three wordings" not in panel(reviewer, run)
    assert reviewer.post(f"/runs/{run.id}/suggest", {"fact": "queries"}).status_code == 409


def test_accept_all_takes_only_what_is_supported(endpoint, reviewer, run_posting, finish_runs):
    honest = "Developed a shipment tracking API in Python and Django for 300 depots"
    endpoint.answer = writing({"tracking": honest, "queries": GRAND}, doubted=[GRAND])
    run = run_posting()
    page = reviewer.get(f"/runs/{run.id}").text
    assert sorted(re.findall(r">(Supported|Check this)<", page)) == ["Check this", "Supported"]

    reviewer.post(f"/runs/{run.id}/wording", {"all": "accept"})
    finish_runs()
    again = Run.objects.latest("created_at")
    statuses = {line.id: line.status for line in again.report.rewordings}
    assert (statuses["tracking"], statuses["queries"], again.status) == ("accepted", "pending", "held")
    assert 'name="all" value="accept"' not in reviewer.get(f"/runs/{again.id}").text
