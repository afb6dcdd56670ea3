from datetime import timedelta

import pytest
from django.utils import timezone

from hermes_resume.jobs.intake import submit_posting
from pool.revisions import create_candidate
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY
from tests.site import sample_values


@pytest.fixture
def everything(transactional_db, candidate, run_posting):
    """Noor with one of everything, and Ada with a run that is still queued. All of it is committed."""
    values = sample_values(candidate, run_posting)
    candidate.schedules.create(name="f", subject="s", every=timedelta(hours=6, microseconds=7), next_at=None)
    candidate.workflow_logs.create(status="done", message='Noor said "né\\e"\n\u2028🙂')
    candidate.postings.get(pk=values["posting_id"]).latest_run.calls.create(
        question="q", value_json='{"answer": "Noor Vance"}', tokens=2**40, seconds=0.1 + 0.2, reused=False
    )
    ada = create_candidate("ada", builders.inputs(name="Ada Quill", email="ada@example.com"), author="ada")
    submit_posting(ada, BACKEND_JOB.model_copy(update={"company_name": "Osprey"}), today=TODAY)
    ada.tasks.create(name="f", subject="ada", finished_at=timezone.now())
    return values
