import pytest
from django.urls import reverse

from feedback.models import Feedback
from hermes_resume.accounts.keys import create_key
from hermes_resume.jobs.intake import submit_posting
from pool.revisions import current_revision
from tests.api.conftest import Api
from tests.conftest import BACKEND_JOB, TODAY
from tests.people import client_of, member

LATEX = "\\documentclass{article}\n<b>Noor</b>\n"
RESUME = {"company_name": "Marrow", "job_description": "Python.", "latex_content": LATEX, "pages": 1}
REVIEW = {"status": "reviewed", "review_summary": "Shortened.", "action_items": ["Drop the hobby"], "by": "agent"}
EVENT = {"event_type": "scrape_finished", "source": "nightly", "status": "info", "message": "12 new.", "count": 12}


@pytest.fixture
def posting(candidate):
    return submit_posting(candidate, BACKEND_JOB, today=TODAY).posting


@pytest.fixture
def pushed(api, posting):
    return api.post("/api/generated-resumes", {**RESUME, "job_description_id": posting.id}).json()["generated_resume"]


@pytest.fixture
def browser(candidate):
    return client_of(member(candidate))


def remark(api, pushed, **more):
    return api.post("/api/feedback", {"generated_resume_id": pushed["id"], "comment": "Too long.", **more})


def test_a_pushed_resume_is_unchecked_text_and_uses_no_posting(api, pushed, posting, browser):
    posting.refresh_from_db()
    page = browser.get(reverse("pushed-resume", args=[pushed["id"]])).text

    assert (pushed["job_description_id"], pushed["checked"], posting.is_used) == (str(posting.id), False, False)
    assert api.get(f"/api/generated-resumes/{pushed['id']}").json()["generated_resume"]["latex_content"] == LATEX
    assert "Unchecked" in page
    assert "&lt;b&gt;Noor" in page
    assert pushed["id"] in browser.get(reverse("pushed-resumes", args=["noor"])).text


def test_a_remark_on_it_waits_until_it_is_reviewed(api_for, candidate, pushed, browser):
    agent, page = api_for("review"), reverse("pushed-resume", args=[pushed["id"]])
    browser.post(page, {"comment": "Too long.", "rating": 2})
    [pending] = agent.get("/api/feedback/pending").json()["feedback"]
    assert agent.get("/api/feedback/pending?limit=1").json()["feedback"] == [pending]

    assert (pending["generated_resume_id"], pending["comment"]) == (pushed["id"], "Too long.")
    for path in (reverse("inbox", args=["noor"]), reverse("close-remark", args=[pending["id"]])):
        assert "the resume pushed for Marrow" in browser.get(path).text

    path = f"/api/feedback/{pending['id']}/review"
    assert agent.patch(path, REVIEW).json()["feedback"]["status"] == "reviewed"
    assert agent.patch(path, REVIEW).status_code == 409
    assert agent.get("/api/feedback/pending").json() == {"success": True, "feedback": []}
    assert "Drop the hobby" in browser.get(page).text
    assert current_revision(candidate).number == 1


def test_edits_on_it_become_a_revision_that_names_it(api, pushed, browser, finish_runs, finish_tasks, posting):
    finish_runs()
    edits = [{"op": "correct_fact", "fact": "queries", "text": "Cut PostgreSQL query time by 50%."}]
    proposal = remark(api, pushed, edits=edits, expect={"decision": "pass"}).json()["feedback"]["proposal_id"]
    remark(api, pushed)
    api.post("/api/sweeps")
    finish_tasks()
    assert api.post(f"/api/proposals/{proposal}/approve").json()["revision"]["number"] == 2
    again = api.post(f"/api/job-descriptions/{posting.id}/runs").json()["run"]["id"]
    finish_runs()

    pages = {"proposal": [proposal], "revision": ["noor", 2], "compare-runs": [again]}
    for name, arguments in pages.items():
        assert "the resume pushed for Marrow" in browser.get(reverse(name, args=arguments)).text, name


def test_a_reviewers_key_closes_no_remark(api, candidate, pushed):
    reviewer = Api(create_key(candidate, "review", made_by=member(candidate, "reviewer")))
    path = f"/api/feedback/{remark(reviewer, pushed).json()['feedback']['id']}/review"

    assert reviewer.patch(path, REVIEW).status_code == 403
    assert api.patch(path, {**REVIEW, "status": "pending"}).status_code == 400
    assert Feedback.objects.get().status == "pending"


def test_logs_and_events_show_in_the_browser(api_for, posting, browser):
    ingest = api_for("ingest")
    sent = {"status": "failed", "job_description_id": posting.id, "message": "Timed\0 out", "attempt": 2}
    log = ingest.post("/api/workflow-logs", sent).json()["workflow_log"]
    event = ingest.post("/api/workflow-logs/event", EVENT).json()["event"]
    page = browser.get(reverse("workflow-logs", args=["noor"])).text

    assert (log["status"], log["job_description_id"]) == ("failed", str(posting.id))
    assert (event["event_type"], event["status"]) == ("scrape_finished", "info")
    assert "Timed out" in page
    assert "12 new." in page
    assert ingest.post("/api/workflow-logs", {"status": "skipped", "job_description_id": ""}).status_code == 201


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("generated-resumes", {**RESUME, "latex_content": " "}, "latex_content"),
        ("generated-resumes", {**RESUME, "company_name": None}, "company_name"),
        ("workflow-logs", {"status": "fine"}, "status"),
        ("workflow-logs", {"status": "success", "job_description_id": "7"}, "job_description_id"),
        ("workflow-logs/event", {**EVENT, "event_type": ""}, "event_type"),
    ],
)
def test_an_invalid_body_is_400(api, path, body, named):
    reply = api.post(f"/api/{path}", body)

    assert (reply.status_code, reply.json()["message"].split(":")[0]) == (400, named)


def test_none_of_it_exists_for_another_candidate(api, outsider, pushed, posting):
    remark_id = remark(api, pushed).json()["feedback"]["id"]
    replies = [
        remark(outsider, pushed),
        outsider.patch(f"/api/feedback/{remark_id}/review", REVIEW),
        outsider.patch(f"/api/job-descriptions/{posting.id}/use"),
        outsider.post("/api/generated-resumes", {**RESUME, "job_description_id": posting.id}),
        outsider.post("/api/workflow-logs", {"status": "success", "job_description_id": posting.id}),
    ]

    assert [reply.status_code for reply in replies] == [404] * 5
    assert outsider.get("/api/feedback/pending").json()["feedback"] == []
