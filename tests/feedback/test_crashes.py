"""A task that is cut short is run again, and does nothing twice."""

import operator
import threading
from itertools import count

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from feedback.evaluation import scenarios
from feedback.evaluation.development import evaluate, queue_evaluation, queue_stale_evaluations
from feedback.evaluation.final_test import ask_for_final_test, can_ask, run_final_test
from feedback.evaluation.judging import trial
from feedback.models import Look, TrialCall
from feedback.proposals.deciding import reject
from feedback.sweep import sweeping
from feedback.sweep.sweeping import queue_sweep
from hermes_resume.queue.models import Task
from hermes_resume.queue.processes import PoolClosed
from hermes_resume.queue.tasks import carry_out
from hermes_resume.queue.work import SHARING_REPLIES
from pool.errors import ConflictError
from tests.feedback.sweep.reviews import reviewed
from tests.model_server import failure
from tests.suites import add_suite, make_too_strict, tuning
from tests.writers import writing


def shutting_down(*_):
    raise PoolClosed


@pytest.fixture
def look(split):
    proposal = tuning(split)
    evaluate(str(proposal.pk), operator.call)
    return ask_for_final_test(proposal, author="oli")


def test_a_final_test_goes_on_after_a_restart(look, finish_tasks):
    with pytest.raises(PoolClosed):
        run_final_test(str(look.pk), shutting_down)

    finish_tasks()

    assert (Look.objects.get().outcome, scenarios.suite_of(look.candidate).looks) == ("confirmed", 1)


def test_a_worker_that_was_taken_over_cannot_undo_the_verdict(look):
    def overtaken(*_):
        run_final_test(str(look.pk), operator.call)
        raise RuntimeError("The process died.")

    run_final_test(str(look.pk), overtaken)

    assert look.proposal.latest_evaluation.verdict == "improved"


def test_a_final_test_that_the_queue_gave_up_on_can_be_asked_for_again(look):
    queue_stale_evaluations(timezone.now())
    assert not can_ask(look.proposal)

    Task.objects.update(started_at=timezone.now(), finished_at=timezone.now())
    queue_stale_evaluations(timezone.now())

    assert ask_for_final_test(look.proposal, author="oli") == look
    assert Task.objects.get(finished_at=None).subject == str(look.pk)


def test_no_look_is_spent_on_a_proposal_that_was_decided_meanwhile(split):
    proposal = tuning(split)
    evaluate(str(proposal.pk), operator.call)
    reject(split.proposals.get(), author="ines")

    with pytest.raises(ConflictError, match="already rejected by ines"):
        ask_for_final_test(proposal, author="oli")


def test_an_evaluation_that_is_running_is_not_queued_beside_itself(candidate):
    proposal = tuning(candidate, 50)
    Task.objects.update(started_at=timezone.now())
    queue_evaluation(proposal)
    assert Task.objects.count() == 1


@pytest.fixture
def paid(candidate, endpoint, monkeypatch):
    """A proposal whose two scenarios each take three runs of the model."""
    for name, value in {"INPUT_PRICE": "10", "OUTPUT_PRICE": "1", "CONCURRENCY": "1"}.items():
        monkeypatch.setenv(f"HERMES_LLM_{name}", value)
    endpoint.answer = writing({})
    make_too_strict(candidate)
    add_suite(candidate, 2, 0)
    return tuning(candidate)


def test_an_evaluation_does_not_pay_again_for_the_replies_from_before_a_restart(paid, endpoint):
    trials = count(1)

    def stopping_midway(function, *arguments):
        if function is trial.try_one and next(trials) == 7:
            raise PoolClosed
        return function(*arguments)

    with pytest.raises(PoolClosed):
        evaluate(str(paid.pk), stopping_midway)
    assert 3 < len(endpoint.requests) < 6

    assert evaluate(str(paid.pk), operator.call).status == "complete"
    assert len(endpoint.requests) == 6


def test_a_reply_is_saved_before_its_scenario_has_ended(transactional_db, paid, endpoint, monkeypatch):
    saved, unchanged, bulk_create = threading.Event(), writing({}), TrialCall.objects.bulk_create
    monkeypatch.setattr(TrialCall.objects, "bulk_create", lambda *rows, **how: (bulk_create(*rows, **how), saved.set()))
    endpoint.answer = lambda body: unchanged(body) if len(endpoint.requests) == 1 or saved.wait(20) else failure(400)

    assert evaluate(str(paid.pk), operator.call).status == "complete"


def test_replies_that_arrive_during_an_outage_are_not_paid_for_again(transactional_db, paid, endpoint):
    refused = []

    def refuse_the_first_reply(execute, sql, *rest):
        if sql.startswith("INSERT") and "trialcall" in sql and not refused:
            refused.append(sql)
            raise OperationalError
        return execute(sql, *rest)

    with connection.execute_wrapper(refuse_the_first_reply):
        assert evaluate(str(paid.pk), operator.call).status == "complete"

    assert (len(refused), TrialCall.objects.count(), len(endpoint.requests)) == (1, 6, 6)


def test_an_evaluation_that_needs_the_model_is_queued_once_to_take_its_turn(paid, settings):
    queue_stale_evaluations(timezone.now())
    assert Task.objects.get(subject=paid.pk).name in SHARING_REPLIES


def test_an_evaluation_keeps_the_cost_of_the_one_that_it_replaces(paid):
    first = evaluate(str(paid.pk), operator.call)
    scenarios.set_retired(paid.candidate.scenarios.first(), True, author="oli")

    evaluate(str(paid.pk), operator.call)

    assert paid.evaluations.get().cost == first.cost > 0


def test_a_sweep_goes_on_where_it_stopped_and_is_not_repeated_once_it_has_ended(candidate, endpoint, monkeypatch):
    reviewed(candidate, comment="Too wordy.")
    endpoint.answer = lambda _: {
        "suggestions": [{"kind": "instruction", "text": "Be brief.", "role": "", "remarks": ["r1"]}]
    }
    task = queue_sweep(candidate)
    monkeypatch.setitem(sweeping.PROPOSERS, "last", shutting_down)
    with pytest.raises(PoolClosed):
        carry_out(str(task.pk), operator.call)
    monkeypatch.delitem(sweeping.PROPOSERS, "last")

    for _ in range(2):
        Task.objects.filter(pk=task.pk).update(finished_at=None)
        carry_out(str(task.pk), operator.call)

    assert candidate.sweeps.get().finished_at
    assert (candidate.sweeps.get().proposals.get(), len(endpoint.requests)) == (candidate.proposals.get(), 1)
