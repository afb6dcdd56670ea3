from hermes_resume.runs.models import Run
from tests.conftest import NURSING_JOB


def test_making_a_resume_anyway_lasts_until_it_is_taken_back(reviewer, run_posting, finish_runs):
    def rerun(run, **button):
        reviewer.post(f"/runs/{run.id}/rerun", button)
        finish_runs()
        return Run.objects.latest("created_at")

    forced = rerun(rerun(run_posting(NURSING_JOB), force="1"))
    assert forced.report.resume
    assert 'name="force" value="0">Skip it after all' in reviewer.get(f"/runs/{forced.id}").text

    skipped = rerun(forced, force="0")
    assert skipped.status == "skipped"
    assert "Skip it after all" not in reviewer.get(f"/runs/{skipped.id}").text
    # The older run's page doesn't bring the choice back.
    assert rerun(forced).status == "skipped"
