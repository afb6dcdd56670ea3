"""Fixtures for any test. Everyone and every employer here is fictional."""

import gc
import operator
import time
from datetime import date

import pytest

from hermes_resume.commands._embedding import embedding_problem
from hermes_resume.engine.values.posting import Posting
from tests import builders
from tests.model_server import endpoint  # noqa: F401
from tests.postgres import postgres  # noqa: F401

TODAY = date(2026, 3, 9)
BACKEND_JOB = Posting(
    title="Backend Engineer",
    company_name="Marrow Logistics",
    job_description="""We route cold-chain freight for grocers.

Requirements:
- 3+ years of experience building services in Python and Django
- Strong PostgreSQL skills

Nice to have:
- Docker
- Kubernetes
""",
)
NURSING_JOB = Posting(
    title="Registered Nurse",
    company_name="Fennel Valley Hospital",
    job_description="""Care for patients on our night ward.

Requirements:
- A current RN licence
- BLS certification and 2+ years of experience in patient care
""",
)
# Their tests start processes or browsers.
SLOW_FOLDERS = ("journeys", "demo", "faults", "releases", "commands", "backups", "security")


def pytest_configure():
    # As the command does. Looking for garbage every 700 objects slows the run.
    gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow ones go first, so that no process is left to finish a long test alone."""
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


def wait_until(condition, seconds=90):
    """Return the first true value of `condition()`. The limit only ends a test that would otherwise hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return value


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each test process has a data folder of its own, where its children expect the database under its usual name."""


@pytest.fixture(autouse=True)
def _fresh_allowances():
    """Throttles count in memory, and every test comes from one address."""
    from hermes_resume.accounts import throttling

    throttling.counts.clear()


@pytest.fixture
def meaning(monkeypatch):
    """The real embedding model, here and in processes started later. Without this, shared words rank the facts."""
    monkeypatch.setenv("HERMES_EMBEDDING", "true")
    if problem := embedding_problem(try_again=True):
        pytest.fail(problem)


@pytest.fixture
def candidate(db):
    """Noor Vance, a backend engineer: BACKEND_JOB gives a resume and NURSING_JOB a skip."""
    from pool.revisions import LOCAL_OPERATOR, create_candidate

    return create_candidate("noor", builders.sample_inputs(), author=LOCAL_OPERATOR)


@pytest.fixture
def finish_runs(db):
    """A function that does every queued run in this thread, with no queue."""
    from hermes_resume.runs.models import Run
    from hermes_resume.runs.work import work_on

    def finish():
        for run in Run.objects.unfinished().order_by("created_at"):
            work_on(str(run.id), operator.call)

    return finish


@pytest.fixture
def finish_tasks(db):
    """A function that does every queued task in this thread, and those that they queue."""
    from hermes_resume.queue.models import Task
    from hermes_resume.queue.tasks import carry_out

    def finish(allow_errors=False):
        while task := Task.objects.filter(finished_at=None).order_by("created_at").first():
            carry_out(str(task.id), operator.call)
            assert allow_errors or not Task.objects.get(pk=task.pk).error

    return finish


@pytest.fixture
def run_posting(candidate, finish_runs):
    """A function that submits a posting for `candidate` and returns its finished run."""
    from hermes_resume.jobs.intake import submit_posting

    def run(posting=BACKEND_JOB):
        queued = submit_posting(candidate, posting, today=TODAY)
        finish_runs()
        queued.refresh_from_db()
        return queued

    return run


@pytest.fixture
def worker(transactional_db):
    """The real worker, with its queue and child processes, for as long as the test lasts."""
    from hermes_resume.queue.worker.lifecycle import working

    with working("test", processes=1):
        yield
