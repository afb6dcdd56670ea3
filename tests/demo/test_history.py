import operator

import pytest

from feedback.insights import charts_of
from feedback.insights.experiments import experiments_of, newest_first
from hermes_resume.demo import history
from hermes_resume.demo.loading import SLUG, load_demo
from hermes_resume.demo.script import OPERATOR, REVIEWER, SOURCE, past_jobs
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import JobPosting
from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import carry_out
from hermes_resume.queue.work import name_of
from pool.errors import UserError
from pool.revisions import find_candidate
from tests.conftest import TODAY
from tests.people import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def visitor():
    return load_demo(today=TODAY)


def next_task():
    return Task.objects.filter(finished_at=None).order_by("created_at").first()


def test_the_loop_finds_and_mends_the_scripted_mistake_with_a_restart_after_every_scene(visitor, finish_runs):
    example, client = find_candidate(SLUG), client_of(visitor)
    assert "in the background" in client.get("/").text

    while task := next_task():
        finish_runs()
        assert {job.value.source for job in example.postings.exclude(pile="")}.isdisjoint({SOURCE})
        if task.name == name_of(history.play):
            # As if the server had died after the scene, and before its task was marked as finished.
            history.play(task.subject, operator.call)
            load_demo(today=TODAY)
        carry_out(str(task.pk), operator.call)

    experiments = experiments_of(newest_first(example))
    assert not Task.objects.exclude(error="").exists()
    assert example.postings.count() == 12 + len(past_jobs())
    assert example.postings.exclude(pile="").count() == 12
    assert example.sweeps.count() == 3
    assert {("improved", "verified"), ("worse", "rejected")} <= {(one.verdict, one.outcome) for one in experiments}
    assert REVIEWER in {one.author for one in experiments if one.outcome == "waiting"}
    assert set(example.revisions.filter(number__gt=1).values_list("author", flat=True)) == {OPERATOR}

    charts = {chart.id: chart for chart in charts_of(example)}
    wrong_skips = [step.figures[0].value for step in charts["wrong-skips"].steps if step.figures[0].value is not None]
    assert wrong_skips[-1] == 0 < max(wrong_skips)
    assert [name for name, chart in charts.items() if not chart.latest] == ["cost"]
    assert any(step.figures[1].value for step in charts["lessons"].steps)
    assert all(client.get(step.records).status_code == 200 for step in charts["gain"].steps)
    page = client.get(f"/c/{SLUG}/insights").text
    assert "a script, not people" in page
    assert "in the background" not in page


def test_a_scene_waits_for_the_runs_before_it(visitor):
    carry_out(str(next_task().pk), operator.call)

    assert JobPosting.objects.count() == 17
    assert history.is_playing(find_candidate(SLUG))


def test_a_scene_that_is_refused_is_undone_and_passed_over(candidate, finish_tasks, monkeypatch):
    def refused(candidate):
        submit_posting(candidate, past_jobs()[0].posting, today=TODAY)
        raise UserError("The visitor got there first.")

    played = []
    monkeypatch.setattr(history, "SCENES", (refused, played.append))
    history.start_history(candidate)

    finish_tasks()

    assert played == [candidate]
    assert not JobPosting.objects.exists()


def test_no_model_is_paid_for_the_history(visitor, finish_tasks, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_BASE_URL", "https://model.example/v1")
    monkeypatch.setenv("HERMES_LLM_MODEL", "any")

    finish_tasks()

    assert JobPosting.objects.count() == 17
    assert not history.has_history(find_candidate(SLUG))


def test_every_past_job_is_at_another_employer():
    assert len({job.posting.company_name for job in past_jobs()}) == len(past_jobs()) >= 60
