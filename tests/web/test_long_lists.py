"""What grows with the history is shown a part at a time."""

from feedback.insights import spending
from hermes_resume.jobs.tracking import mark_applied
from hermes_resume.runs.models import StoredCall
from hermes_resume.web import pages as paging
from hermes_resume.web.history import views
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY


def at(company, posting=BACKEND_JOB):
    return posting.model_copy(update={"company_name": company})


def named(reply, *companies):
    return [company for company in companies if f" at {company}" in reply.text]


def test_a_fact_shows_its_latest_sent_resumes_and_pages_the_rest(run_posting, reviewer, monkeypatch):
    monkeypatch.setattr(views, "_LATEST_SENT", 1)
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    companies = ("Alder", "Birch", "Unsent")
    for run in [run_posting(at(company)) for company in companies][:2]:
        mark_applied(run.posting, run, on=TODAY, today=TODAY, author="oli")
    fact = "/c/noor/history/facts/tracking"

    first = reviewer.get(fact)
    assert named(first, *companies) == ["Birch", "Unsent"]
    assert 'href="?sent=1"' in first.text
    assert named(reviewer.get(f"{fact}?sent=1"), *companies) == ["Birch"]
    assert named(reviewer.get(f"{fact}?sent=1&page=2"), *companies) == ["Alder"]


def test_the_runs_behind_a_figure_are_paged(run_posting, reviewer, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    companies = ("Alder", "Birch")
    for company in companies:
        run_posting(at(company, NURSING_JOB))

    pages = [named(reviewer.get(f"/c/noor/insights/runs?page={number}"), *companies) for number in (1, 2)]
    assert pages == [["Alder"], ["Birch"]]


def test_the_models_page_adds_up_what_the_latest_runs_paid_for(run_posting, operator, monkeypatch):
    monkeypatch.setattr(spending, "RECENT_RUNS", 2)
    for tokens, reused in ((1, False), (20, False), (300, True)):
        run = run_posting(at(f"Ward {tokens}", NURSING_JOB))
        StoredCall.objects.create(run=run, tokens=tokens, seconds=1, reused=reused)

    assert "last 2 runs at most: 1 call and 20 tokens" in operator.get("/c/noor/settings/model").text
