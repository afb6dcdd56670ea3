import pytest

from hermes_resume.runs.submit import rerun
from pool.revisions import apply_edits
from tests.conftest import NURSING_JOB, TODAY
from tests.suites import SKIP, add_suite, make_too_strict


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


@pytest.fixture
def strict(candidate):
    make_too_strict(candidate)
    add_suite(candidate, 3, 0)
    return candidate


@pytest.fixture
def split(strict):
    """Forty scenarios, of which `tuning` changes three in development and six in the holdout."""
    add_suite(strict, 0, 6)
    add_suite(strict, 16, 15, SKIP, name="Ward", like=NURSING_JOB)
    return strict
