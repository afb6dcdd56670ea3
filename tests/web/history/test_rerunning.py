import operator

import pytest

from feedback.history import reruns
from hermes_resume.in_progress import reruns as rerunning
from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import carry_out
from hermes_resume.runs.models import Run
from pool.edits import HideFact
from pool.revisions import apply_edits
from tests.conftest import NURSING_JOB

RERUN = "/c/noor/rerun-affected"


@pytest.fixture(autouse=True)
def _two_affected_jobs_in_two_batches(candidate, run_posting, monkeypatch):
    monkeypatch.setattr(reruns, "RESUMES_A_BATCH", 1)
    run_posting(NURSING_JOB)
    run_posting()
    apply_edits(candidate, [HideFact(fact="tracking")], author="oli", reason="Old")


def do_one_task():
    carry_out(str(Task.objects.get(finished_at=None).pk), operator.call)


def test_it_finishes_with_no_page_open_and_its_total_stays_until_the_next_change(candidate, operator, finish_tasks):
    assert "Queued 0 so far." in operator.post(RERUN, follow=True).text
    do_one_task()
    assert "Queued 1 so far." in operator.get("/c/noor/history").text
    finish_tasks()

    assert Run.objects.unfinished().count() == 2
    assert "Queued 2 jobs." in operator.get("/c/noor/history").text
    apply_edits(candidate, [HideFact(fact="queries")], author="oli", reason="Old")
    assert "Queued" not in operator.get("/c/noor/history").text


def test_starting_over_queues_no_job_twice(operator, finish_tasks):
    operator.post(RERUN)
    do_one_task()
    operator.post(RERUN)
    finish_tasks()

    assert Run.objects.unfinished().count() == 2
    assert "Queued 1 job." in operator.get(RERUN).text


def test_a_failure_is_shown_and_the_button_returns(operator, finish_tasks, monkeypatch):
    operator.post(RERUN)
    do_one_task()
    monkeypatch.setattr(rerunning, "rerun_affected", None)
    finish_tasks(allow_errors=True)

    page = operator.get(RERUN).text
    assert "The last rerun stopped after queueing 1." in page
    assert "Rerun affected jobs</button>" in page


def test_an_archived_job_is_left_alone(candidate, operator, finish_tasks):
    archived, active = candidate.postings.all()
    operator.post(f"/runs/{archived.latest_run_id}/archive")
    operator.post(RERUN)
    finish_tasks()
    assert [run.posting for run in Run.objects.unfinished()] == [active]
