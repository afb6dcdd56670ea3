"""Ways to put jobs in the states that the queue, sign-off and tracking tests need."""

from hermes_resume.jobs.intake import submit_posting
from hermes_resume.runs.finishing import finish
from hermes_resume.runs.submit import rerun
from pool.edits import EDITS
from pool.revisions import apply_edits
from tests.conftest import TODAY


def edit(candidate, **fields):
    apply_edits(candidate, EDITS.validate_python([fields]), author="oli", reason="For a test")


def set_gate(candidate, **values):
    for name, value in values.items():
        edit(candidate, op="set_policy", field=f"gate.{name}", value=value)


def run_again(run, finish_runs, **overrides):
    again = rerun(run.posting, today=TODAY, **overrides)
    finish_runs()
    again.refresh_from_db()
    return again


def job_like(run, title, score, candidate=None):
    """Another finished job with this run's report, at the cost of no rendering."""
    posting = run.posting.value.model_copy(update={"title": title})
    queued = submit_posting(candidate or run.posting.candidate, posting, today=TODAY)
    report = run.report
    finish(queued, report.model_copy(update={"screening": report.screening.model_copy(update={"score": score})}))
    queued.refresh_from_db()
    return queued
