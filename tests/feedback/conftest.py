import pytest

from hermes_resume.runs.submit import rerun
from pool.revisions import apply_edits
from tests.conftest import TODAY


@pytest.fixture
def revise(candidate):
    return lambda *edits: apply_edits(candidate, edits, author="oli", reason="A reason")


@pytest.fixture
def run_again(finish_runs):
    def run_again(run, today=TODAY, **options):
        again = rerun(run.posting, today=today, **options)
        finish_runs()
        again.refresh_from_db()
        return again

    return run_again
