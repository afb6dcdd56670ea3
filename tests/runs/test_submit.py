import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun
from pool.revisions import create_candidate, current_revision
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY

TEXT = "Our R&D team's needs:\n- C# for 3-5 years\n- Café visits"


def posting(text=TEXT, **fields):
    return Posting(**{"job_description": text, "company_name": "Marrow", "title": "Engineer", **fields})


def test_a_run_pins_what_it_depends_on(candidate):
    run = Run.objects.get(pk=submit_posting(candidate, BACKEND_JOB, today=TODAY).pk)

    assert (run.status, run.report) == ("queued", None)
    assert (run.revision, run.engine_version) == (current_revision(candidate), ENGINE_VERSION)
    assert (run.options.as_of, run.options.force) == (TODAY, False)
    assert (run.posting.value, run.posting.latest_run) == (BACKEND_JOB, run)


@pytest.mark.parametrize(
    "again",
    [
        posting(),
        posting(f"\ufeff  {TEXT.upper()}\r\n".replace(" ", "\u00a0")),
        posting("<p class='x'>Our R&amp;D team&#39;s needs:</p><ul><li>C# for 3-5 years<li>Caf&eacute; visits</ul>"),
        posting("&lt;p&gt;Our R&amp;amp;D team's needs:&lt;/p&gt; C# for 3-5 years&lt;br/&gt;Café visits"),
        posting("## Our **R&D** team’s needs:\n\n• C# for 3-5 years\n• Cafe\u0301 visits"),
        posting(company_name="MARROW", source="another board", external_job_id="77"),
    ],
)
def test_the_same_job_in_another_form_is_a_duplicate(candidate, again):
    first = submit_posting(candidate, posting(), today=TODAY)

    with pytest.raises(DuplicatePostingError, match="already exists") as refusal:
        submit_posting(candidate, again, today=TODAY)

    assert refusal.value.posting == first.posting
    assert Run.objects.count() == 1


@pytest.mark.parametrize(
    "other",
    [
        posting(company_name="Quillon"),
        posting(title="Senior Engineer"),
        posting(location="Leeds"),
        posting(TEXT.replace("C#", "C")),
        posting(TEXT.replace("3-5", "35")),
    ],
)
def test_a_different_job_is_not(candidate, other):
    submit_posting(candidate, posting(), today=TODAY)
    submit_posting(candidate, other, today=TODAY)

    assert JobPosting.objects.count() == 2


def test_two_candidates_can_have_the_same_posting(candidate):
    other = create_candidate("ivo", builders.inputs(name="Ivo Brandt"), author="test")

    for each in (candidate, other):
        submit_posting(each, BACKEND_JOB, today=TODAY)

    assert JobPosting.objects.count() == 2


def test_racing_submissions_make_one_run(transactional_db, candidate):
    together = threading.Barrier(4)

    def submit(_):
        together.wait()
        try:
            return submit_posting(candidate, BACKEND_JOB, today=TODAY).posting.id
        except DuplicatePostingError as refusal:
            return refusal.posting.id
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(submit, range(4))) == {Run.objects.get().posting_id}


def test_a_rerun_becomes_the_latest_run(candidate):
    first = submit_posting(candidate, BACKEND_JOB, today=TODAY)

    second = rerun(first.posting, today=TODAY, force=True)

    assert second.options.force
    assert JobPosting.objects.get().latest_run == second != first
