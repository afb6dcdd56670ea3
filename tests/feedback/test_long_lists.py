import pytest

from feedback.history import effects
from feedback.models import Feedback
from feedback.proposals.inbox import waiting_label
from hermes_resume.jobs.intake import submit_posting
from pool.edits import HideFact
from pool.revisions import apply_edits, current_revision
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY


@pytest.mark.parametrize(("remarks", "label"), [(0, ""), (99, "99"), (100, "99+")])
def test_the_inbox_counts_up_to_99(candidate, remarks, label):
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)
    Feedback.objects.bulk_create(
        Feedback(candidate=candidate, run=run, author="rae", comment="Hm.") for _ in range(remarks)
    )
    assert waiting_label(candidate) == label


@pytest.mark.parametrize("few", [1, 500])
def test_the_jobs_run_since_a_revision_are_the_same_whether_few_or_many(candidate, monkeypatch, few):
    monkeypatch.setattr(effects, "_FEW_RUNS", few)
    submit_posting(candidate, BACKEND_JOB, today=TODAY)
    apply_edits(candidate, [HideFact(fact="tracking")], author="olivia", reason="Old")
    later = submit_posting(candidate, NURSING_JOB, today=TODAY)
    assert list(effects.jobs_run_since(current_revision(candidate))) == [later.posting]
