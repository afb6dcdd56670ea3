from hermes_resume.jobs.models import JobPosting
from tests.conftest import BACKEND_JOB


def test_a_nul_character_stops_no_run_and_no_search(run_posting):
    run = run_posting(BACKEND_JOB.model_copy(update={"company_name": "Marrow\0Logistics"}))

    assert run.status == "ready"
    JobPosting.objects.update(title="Night\0shift")
    assert JobPosting.objects.get(title="Night\0shift") == run.posting
