import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from hermes_resume.accounts.models import Membership
from hermes_resume.jobs.listing import find_jobs, review_queue
from hermes_resume.jobs.models import JobPosting, Pile
from hermes_resume.runs.models import SignOff
from pool.revisions import create_candidate
from tests.builders import sample_inputs
from tests.conftest import NURSING_JOB
from tests.people import client_of
from tests.sample_jobs import job_like, run_again

JOBS = "/c/noor/jobs"


@pytest.fixture
def other(db):
    return create_candidate("other", sample_inputs(), author="oli")


def titles(client, url):
    return [posting.title for posting in client.get(url).context["page"]]


def on(name, run):
    return reverse(name, args=[run.id])


def bulk(client, action, *runs, query=""):
    ticked = {"job": [run.posting_id for run in runs], "run": [run.id for run in runs]}
    return client.post(f"{JOBS}/bulk{query}", {"action": action, **ticked}, follow=True)


def test_with_no_candidate_the_queue_leads_to_making_one(db):
    assert client_of(User.objects.create_user("new")).get("/").url == reverse("new-candidate")


def test_the_queue_spans_a_persons_own_candidates_best_fit_first(reviewer, run_posting, other):
    run = run_posting()
    job_like(run, "Weak", 1)
    job_like(run, "Strong", 100, other)
    run_posting(NURSING_JOB)
    assert titles(reviewer, "/") == ["Backend Engineer", "Weak"]
    Membership.objects.create(user=User.objects.get(), candidate=other, role="reviewer")
    assert titles(reviewer, "/") == ["Strong", "Backend Engineer", "Weak"]
    assert titles(reviewer, "/?view=skipped") == ["Registered Nurse"]


def test_next_goes_round_the_queue_and_signing_off_empties_it(reviewer, run_posting):
    top = run_posting()
    older, newer = job_like(top, "Older", 5), job_like(top, "<i>Newer", 5)
    assert [reviewer.get(on("next-job", run)).url for run in (top, newer, older)] == [
        on("run", run) for run in (newer, older, top)
    ]
    assert reviewer.post(on("accept", top)).url == on("run", newer)
    assert reviewer.post(on("send-back", newer), {"reason": "Too thin"}).url == on("run", older)
    last = reviewer.post(on("accept", older), follow=True)
    assert "No resume waits for you" in last.text
    assert "&lt;i&gt;Newer" in last.text
    assert SignOff.objects.get(verdict="sent_back").reason == "Too thin"


def test_search_filters_and_order_come_from_the_url(reviewer, run_posting):
    run = run_posting()
    job_like(run, "Développeuse 100%", 100)
    run_posting(NURSING_JOB)
    bulk(reviewer, "apply", run)
    for query, expected in {
        "search=DEVELOPPEUSE+marrow": ["Développeuse 100%"],
        "search=%25": ["Développeuse 100%"],
        "status=skipped&review=waiting": ["Registered Nurse"],
        "stage=applied": ["Backend Engineer"],
        "stage=none&order=fit": ["Développeuse 100%", "Registered Nurse"],
        "order=oldest&status=ready": ["Backend Engineer", "Développeuse 100%"],
        "order=sideways": [],
    }.items():
        assert titles(reviewer, f"{JOBS}?{query}") == expected, query


def test_a_bulk_action_names_the_jobs_that_it_left_and_keeps_the_filters(reviewer, run_posting, finish_runs):
    seen, skipped = run_posting(), run_posting(NURSING_JOB)
    run_again(seen, finish_runs)
    reply = bulk(reviewer, "apply", seen, skipped, query="?order=fit")
    assert reply.redirect_chain == [(f"{JOBS}?order=fit", 302)]
    assert "Left unchanged: Registered Nurse." in reply.text
    assert JobPosting.objects.get(stage="applied").sent_run == seen
    bulk(reviewer, "rerun", skipped)
    assert "being worked on" in bulk(reviewer, "rerun", skipped).text
    assert skipped.posting.runs.count() == 2
    assert "Tick the jobs first" in bulk(reviewer, "rerun").text


def test_archiving_hides_a_job_until_it_is_restored_and_never_reaches_anothers(reviewer, run_posting, other):
    run = run_posting(NURSING_JOB)
    foreign = job_like(run, "Foreign", 5, other)
    bulk(reviewer, "archive", run, foreign)
    assert JobPosting.objects.get(shelf="archived") == run.posting
    assert titles(reviewer, JOBS) == titles(reviewer, "/?view=skipped") == []
    assert titles(reviewer, f"{JOBS}?shelf=archived") == ["Registered Nurse"]
    bulk(reviewer, "restore", run)
    assert titles(reviewer, "/?view=skipped") == ["Registered Nurse"]
    live = reviewer.get(f"{JOBS}/live", {"job": foreign.posting_id, "since": "2026-01-01"})
    assert (live.status_code, "Foreign" in live.text) == (200, False)


def test_live_status_answers_only_when_something_has_changed(reviewer, run_posting):
    run = run_posting(NURSING_JOB)
    live = f"{JOBS}/live?{reviewer.get(JOBS).context['watch']['query']}"
    assert reviewer.get(live).status_code == 204
    reviewer.post(on("agree", run))
    job_like(run, "Late", 5)
    news = reviewer.get(live).text
    assert ("Skip agreed" in news, "Show new jobs" in news, "checkbox" in news) == (True, True, False)


@pytest.mark.parametrize("url", ["/?view=skipped", JOBS])
def test_more_jobs_take_no_more_queries(reviewer, run_posting, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert titles(reviewer, url)
        return len(captured)

    run = run_posting(NURSING_JOB)
    few = queries()
    for number in range(30):
        job_like(run, f"Nurse {number}", number)
    assert queries() == few
    assert len(titles(reviewer, f"{url}{'&' if '?' in url else '?'}page=2")) == 6


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Reads SQLite's query plans.")
def test_lists_are_read_in_the_order_of_an_index(candidate, reviewer):
    filters = [{}, {"status": "held"}, {"review": "waiting"}, {"stage": "offer"}, {"search": "nurse"}]
    lists = [find_jobs(candidate, order=order, **chosen) for order in ("", "oldest", "fit") for chosen in filters]
    for jobs in [*lists, review_queue(User.objects.get(), [candidate.id], Pile.RESUMES)]:
        plan = jobs[:26].explain()
        assert "SCAN" not in plan
        assert "TEMP B-TREE" not in plan
