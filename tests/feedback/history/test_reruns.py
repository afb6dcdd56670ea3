from feedback.history import reruns
from feedback.history.reruns import rerun_affected
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun
from pool.edits import HideFact, SetPolicy
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY


def at(company, posting=BACKEND_JOB):
    return posting.model_copy(update={"company_name": company})


def queued():
    return {run.posting.company_name: run.options.force for run in Run.objects.unfinished()}


def test_it_queues_unsent_resumes_and_skips_and_keeps_force(candidate, run_posting, revise, run_again):
    run_posting(at("Unsent"))
    run_posting(at("Skipped", NURSING_JOB))
    run_again(run_posting(at("Forced", NURSING_JOB)), force=True)
    sent = run_posting(at("Sent"))
    JobPosting.objects.filter(pk=sent.posting_id).update(stage="applied", sent_run=sent)
    revise(HideFact(fact="tracking"))
    run_posting(at("Current"))

    assert rerun_affected(candidate, today=TODAY).queued == 3
    assert queued() == {"Unsent": False, "Skipped": False, "Forced": True}
    assert rerun_affected(candidate, today=TODAY).queued == 0


def test_it_leaves_a_resume_that_would_not_change_and_tells_of_one_in_the_queue(candidate, run_posting, revise):
    run_posting()
    rerun(run_posting(NURSING_JOB).posting, today=TODAY)
    revise(SetPolicy(field="gate.min_lines", value=2))

    batch = rerun_affected(candidate, today=TODAY)

    assert (batch.queued, batch.unchanged, batch.unfinished) == (0, 1, 1)


def test_batches_reach_every_job_once_even_if_all_came_at_one_moment(candidate, run_posting, revise, monkeypatch):
    monkeypatch.setattr(reruns, "JOBS_A_BATCH", 2)
    runs = [run_posting(at(f"Ward {number}", NURSING_JOB)) for number in range(5)]
    JobPosting.objects.update(created_at=runs[0].created_at)
    revise(HideFact(fact="tracking"))

    batches = [rerun_affected(candidate, today=TODAY)]
    while batches[-1].resume_after:
        batches.append(rerun_affected(candidate, today=TODAY, after=batches[-1].resume_after))

    assert [batch.queued for batch in batches] == [2, 2, 1]
    assert len(queued()) == 5
