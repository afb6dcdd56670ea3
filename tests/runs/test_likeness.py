"""A run keeps the likeness that it was queued with."""

from feedback.history import replay
from feedback.history.causes import LIKENESS, explain_runs
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.language.likeness import MEANING, SHARED_WORDS
from hermes_resume.runs.submit import rerun
from tests.conftest import BACKEND_JOB, TODAY

COACHING = Posting(
    title="Backend Engineer",
    job_description="Requirements\n- Python\n- Experience coaching less experienced developers\n- Billing systems",
)


def test_a_run_queued_without_the_model_does_without_it(meaning, monkeypatch, candidate, finish_runs):
    monkeypatch.setenv("HERMES_EMBEDDING", "false")
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    monkeypatch.setenv("HERMES_EMBEDDING", "true")
    finish_runs()
    run.refresh_from_db()
    assert run.report.options.likeness == SHARED_WORDS
    assert rerun(run.posting, today=TODAY).options.likeness == MEANING


def test_the_arrival_of_the_model_is_the_cause_of_what_it_changes(meaning, monkeypatch, run_posting, finish_runs):
    monkeypatch.setenv("HERMES_EMBEDDING", "false")
    old = run_posting(COACHING)
    monkeypatch.setenv("HERMES_EMBEDDING", "true")
    new = rerun(old.posting, today=TODAY)
    finish_runs()
    new.refresh_from_db()
    assert {cause for change in explain_runs(old, new) for cause in change.causes} == {LIKENESS}

    def replayed(run):
        return replay.replay(run, run.revision, as_of=TODAY, force=False)

    assert replayed(old) != replayed(new)
    monkeypatch.setenv("HERMES_EMBEDDING", "false")
    assert replayed(old) == replayed(new)
