import json
import operator
import subprocess
import sys

import pytest

from feedback.evaluation.judging.budget import Budget
from feedback.follow_up.lessons import measure_lessons, measured_lessons
from feedback.follow_up.schedule import check
from feedback.proposals.deciding import approve, reject
from feedback.reviews.remarks import give_feedback
from feedback.sweep.sweeping import sweep, sweep_task
from hermes_resume.jobs.intake import receive_posting, set_run_on_arrival
from hermes_resume.queue.processes import PoolClosed
from hermes_resume.queue.tasks import carry_out, queue_task
from pool.edits import AddLesson, EditLesson
from pool.revisions import current_revision
from tests.conftest import BACKEND_JOB, TODAY
from tests.following import new_jobs, review, teach
from tests.model_server import completion, failure
from tests.writers import writing

AVOID_QUERIES = {"kind": "avoid_fact", "fact": "queries"}
BRIEF = {"kind": "avoid_phrase", "text": "synergy"}


def measured(candidate):
    measure_lessons(candidate, operator.call, Budget())
    return [known.measure for known in measured_lessons(current_revision(candidate))]


def test_a_harmful_lesson_is_retired_by_a_person_and_stays_with_the_reason(candidate):
    taught = teach(candidate, AVOID_QUERIES)
    review(new_jobs(candidate, 5), shows=["queries"])

    (measure,) = measured(candidate)

    assert (measure.outcome, len(measure.retirement.prompted_by)) == ("harms", 5)
    assert current_revision(candidate) == taught
    (known,) = measured_lessons(approve(measure.retirement, author="oli", reason="Agreed"))
    assert known.lesson.retired == "Does harm. Tried on 5 reviewed jobs: none better, 5 worse."
    assert known.measure == measure


def test_a_lesson_that_keeps_a_correction_helps_whatever_coverage_it_costs(candidate):
    teach(candidate, AVOID_QUERIES)
    first, *others = new_jobs(candidate, 7)
    review([first], omits=["queries"])
    review(others)

    assert [(measure.outcome, measure.retirement) for measure in measured(candidate)] == [("helps", None)]


def test_of_two_lessons_that_do_the_same_one_is_offered_for_retirement_once(candidate):
    teach(candidate, AVOID_QUERIES, AVOID_QUERIES | {"when": {"skills": ["Python"]}})
    review(new_jobs(candidate, 5), omits=["queries"])

    spare, needed = measured(candidate)

    assert (spare.outcome, needed.outcome, needed.retirement) == ("nothing", "helps", None)
    reject(spare.retirement, author="oli")
    review(new_jobs(candidate, 1), omits=["queries"])
    assert measured(candidate)[0].retirement == spare.retirement


def test_a_reviewers_correction_is_not_retired_for_being_idle(candidate, run_posting):
    lesson = AddLesson.model_validate({"lesson": {"kind": "prefer_fact", "fact": "queries"}})
    approve(give_feedback(run_posting(), author="rae", comment="Use it", edits=[lesson]).proposal, author="oli")
    review(new_jobs(candidate, 6))

    assert [(measure.outcome, measure.retirement) for measure in measured(candidate)] == [("nothing", None)]


def test_a_lesson_that_had_no_chance_is_not_measured(candidate):
    teach(candidate, AVOID_QUERIES | {"when": {"roles": ["Nurse"]}}, BRIEF)
    review(new_jobs(candidate, 5))

    unexercised, needs_model = measured(candidate)

    assert {(measure.outcome, measure.gain) for measure in (unexercised, needs_model)} == {("not_measured", None)}
    assert "it has 0" in unexercised.summary
    assert "no model" in needs_model.summary
    assert not candidate.proposals.exists()


def test_an_edited_lesson_does_not_inherit_its_measure(candidate, revise):
    (lesson,) = teach(candidate, BRIEF).inputs.policy.lessons
    measured(candidate)

    (known,) = measured_lessons(revise(EditLesson(lesson=lesson.model_copy(update={"text": "leverage"}))))

    assert known.measure is None


def test_a_model_is_paid_once_to_measure_a_writing_lesson(candidate, endpoint):
    def unchanged(body):
        facts = json.loads(body["messages"][-1]["content"])["facts"]
        return {"lines": [{"id": fact["id"], "text": fact["text"]} for fact in facts]}

    endpoint.answer = unchanged
    teach(candidate, BRIEF)
    review(new_jobs(candidate, 5))

    assert measured(candidate)[0].outcome == "nothing"
    assert {"synergy" in str(request) for request in endpoint.requests} == {True, False}
    endpoint.requests.clear()
    review(new_jobs(candidate, 1))
    measured(candidate)
    assert not endpoint.requests


@pytest.fixture
def budget(candidate, endpoint, monkeypatch):
    """A writing lesson with five scenarios, on a model whose every call costs 1."""
    for name, value in {"INPUT_PRICE": "0", "OUTPUT_PRICE": "10000", "MAX_OUTPUT_TOKENS": "100"}.items():
        monkeypatch.setenv(f"HERMES_LLM_{name}", value)
    endpoint.answer = lambda body: completion(writing({})(body), tokens=(2000, 100))
    teach(candidate, BRIEF)
    review(new_jobs(candidate, 5))
    return lambda amount: monkeypatch.setenv("HERMES_TUNING_BUDGET", amount)


def test_measuring_stops_at_the_budget_and_later_goes_on_from_there(candidate, endpoint, budget):
    budget("20.5")
    for _ in range(2):
        (measure,) = measured(candidate)
        assert (measure.outcome, len(endpoint.requests)) == ("not_measured", 20)
    assert "HERMES_TUNING_BUDGET" in measure.summary

    budget("10")
    assert (measured(candidate)[0].outcome, len(endpoint.requests)) == ("nothing", 30)


@pytest.mark.parametrize(("amount", "words"), [("0", "doesn't cover"), ("lots", "must be an amount")])
def test_measuring_spends_nothing_without_a_budget_that_pays_for_a_call(candidate, endpoint, budget, amount, words):
    budget(amount)
    assert words in measured(candidate)[0].summary
    assert not endpoint.requests


def test_a_sweep_has_one_budget_for_measuring_and_tuning(candidate, endpoint, budget):
    budget("8")
    assert (sweep(candidate, operator.call).problems, len(endpoint.requests)) == ([], 8)


@pytest.mark.parametrize("work", [sweep_task, check])
def test_a_restart_does_not_refill_the_budget(candidate, endpoint, budget, monkeypatch, work):
    def stopping_after_five_calls(function, *arguments):
        if len(endpoint.requests) >= 5:
            raise PoolClosed
        return function(*arguments)

    budget("8")
    monkeypatch.setenv("HERMES_LLM_CONCURRENCY", "1")
    task = queue_task(work, candidate, candidate.pk)
    with pytest.raises(PoolClosed):
        carry_out(str(task.pk), stopping_after_five_calls)
    assert len(endpoint.requests) == 5

    carry_out(str(task.pk), operator.call)

    assert len(endpoint.requests) == 8


def test_a_job_that_has_not_run_is_listed_with_no_run(candidate):
    teach(candidate, AVOID_QUERIES)
    set_run_on_arrival(candidate, False)
    review([receive_posting(candidate, BACKEND_JOB, today=TODAY)])

    assert [case["run_id"] for case in measured(candidate)[0].cases] == [None]


def test_a_failing_model_is_not_asked_again_the_same_day(candidate, endpoint):
    endpoint.answer = lambda body: failure(400)
    teach(candidate, BRIEF)
    review(new_jobs(candidate, 1))

    assert "couldn't be run" in measured(candidate)[0].summary
    endpoint.requests.clear()
    measured(candidate)
    assert not endpoint.requests


def test_what_child_processes_run_needs_no_django():
    code = "import sys, feedback.evaluation.judging.trial; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
