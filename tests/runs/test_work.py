import operator

import pytest

from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import JobPosting
from hermes_resume.queue.processes import CallFailedError, PoolClosed
from hermes_resume.queue.worker.upgrade import replace_outdated_runs
from hermes_resume.runs.finishing import fail, mark_running
from hermes_resume.runs.models import ResumePdf, Run, StoredCall
from hermes_resume.runs.submit import rerun
from hermes_resume.runs.work import work_on
from pool.edits import CorrectFact
from pool.models import Candidate
from pool.revisions import apply_edits
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.writers import writing


def correct_the_depots(candidate):
    edit = CorrectFact(fact="tracking", text="Built a shipment tracking API in Python and Django for 280 depots.")
    apply_edits(candidate, [edit], author="test", reason="Counted again.")


def stop_before_rendering(run):
    def call(function, *arguments):
        if function is tailor:
            raise PoolClosed
        return function(*arguments)

    with pytest.raises(PoolClosed):
        work_on(str(run.id), call)


def printed(run):
    run.refresh_from_db()
    return " ".join(line.text for line in run.report.lines)


def test_a_fitting_posting_gets_a_resume_and_is_used(run_posting):
    run = run_posting()

    assert (run.status, run.score, run.reason) == ("ready", run.report.screening.score, "")
    assert bytes(run.pdf.content).startswith(b"%PDF")
    assert JobPosting.objects.get().is_used


def test_a_skip_ends_at_screening_with_its_reason(run_posting):
    run = run_posting(NURSING_JOB)

    assert (run.status, run.reason) == ("skipped", run.report.screening.reasons[0].detail)
    assert not ResumePdf.objects.exists()
    assert not JobPosting.objects.get().is_used


def test_force_overrides_a_skip(run_posting, finish_runs):
    forced = rerun(run_posting(NURSING_JOB).posting, today=TODAY, force=True)

    finish_runs()

    assert ResumePdf.objects.get().run == forced


def test_a_pasted_posting_is_labelled_from_its_text_and_stays_as_pasted(run_posting):
    pasted = Posting(job_description=f"Job title: Backend Engineer\nCompany: Marrow\n\n{BACKEND_JOB.job_description}")

    run_posting(pasted)

    posting = JobPosting.objects.get()
    assert (posting.title, posting.company_name, posting.value) == ("Backend Engineer", "Marrow", pasted)


def test_an_edit_in_the_middle_of_a_run_reaches_only_the_next_run(candidate, finish_runs):
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)

    stop_before_rendering(run)
    correct_the_depots(candidate)
    work_on(str(run.id), operator.call)
    later = rerun(run.posting, today=TODAY)
    finish_runs()

    assert "300 depots" in printed(run)
    assert "280 depots" in printed(later)


@pytest.mark.parametrize("posting", [BACKEND_JOB, NURSING_JOB])
def test_replaying_a_run_gives_its_report(candidate, run_posting, posting):
    run = run_posting(posting)
    correct_the_depots(candidate)

    assert tailor(run.revision.inputs, run.posting.value, run.options).report == run.report


def test_a_finished_run_never_changes(run_posting):
    run = run_posting()
    before = Run.objects.values().get()

    work_on(str(run.id), operator.call)
    mark_running(run)
    assert not fail(run, "Too late.")

    assert Run.objects.values().get() == before
    assert JobPosting.objects.get().status == "ready"


def test_a_run_that_is_taken_up_again_pays_nothing_twice(endpoint, candidate):
    endpoint.answer = writing({})
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)

    stop_before_rendering(run)
    assert (Run.objects.get().status, JobPosting.objects.get().status) == ("running", "running")
    work_on(str(run.id), operator.call)

    assert (Run.objects.get().status, len(endpoint.requests)) == ("ready", 1)


def test_a_run_whose_candidate_is_erased_meanwhile_ends_quietly(transactional_db, endpoint, candidate):
    def erase_then_call(function, *arguments):
        Candidate.objects.all().delete()
        return function(*arguments)

    endpoint.answer = writing({})

    work_on(str(submit_posting(candidate, BACKEND_JOB, today=TODAY).id), erase_then_call)

    assert len(endpoint.requests) == 1
    assert not StoredCall.objects.exists()


def test_an_engine_failure_is_a_failed_run_that_names_the_cause(candidate):
    def give_up(*_):
        raise CallFailedError("It took longer than 60 seconds.")

    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)

    work_on(str(run.id), give_up)

    run.refresh_from_db()
    assert run.status == run.report.status == "failed"
    assert "longer than 60 seconds" in run.reason == run.report.error


def test_an_upgrade_replaces_only_unfinished_runs_and_keeps_their_pins(candidate, run_posting, finish_runs):
    finished = run_posting(NURSING_JOB)
    old = rerun(finished.posting, today=TODAY, force=True)
    Run.objects.update(engine_version="0")
    correct_the_depots(candidate)

    replace_outdated_runs()
    finish_runs()

    new = Run.objects.get(replaces=old)
    assert (new.revision, new.options, new.posting.latest_run) == (old.revision, old.options, new)
    assert [run.status for run in Run.objects.order_by("created_at")] == ["skipped", "failed", "ready"]
