"""Two people or two workers at once. Row locks come into play only with `python -m tests.postgres`."""

import operator
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.contrib.auth.models import User
from django.db import connection

from feedback.evaluation import development, scenarios
from feedback.evaluation.development import evaluate
from feedback.evaluation.final_test import ask_for_final_test, run_final_test
from feedback.evaluation.judging.compare import compare
from feedback.models import Look, Proposal
from feedback.proposals.deciding import approve, reject
from feedback.reviews import signing
from feedback.reviews.bulk import Action, act_on_all
from feedback.reviews.wording import decide_wording
from hermes_resume.runs.models import Run
from pool.edits import CorrectFact, HideFact, apply
from pool.errors import ConflictError
from pool.revisions import revert, verify_chain
from tests.conftest import TODAY
from tests.following import applied, proposed
from tests.suites import tuning
from tests.writers import writing

pytestmark = pytest.mark.django_db(transaction=True)


def race(*actions):
    """What each returned, or the conflict that it met."""
    start = threading.Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        except ConflictError as conflict:
            return conflict
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def conflicts(outcomes):
    return [str(outcome) for outcome in outcomes if isinstance(outcome, ConflictError)]


def by_someone(action, proposal):
    """Each person has read the proposal for themselves."""
    return partial(action, Proposal.objects.get(pk=proposal.pk), author="oli")


def cut_in(monkeypatch, module, name, action):
    """Pauses after the first call of `module.name`, until the returned action has ended or waits for a lock."""
    original, reached, ended = getattr(module, name), threading.Event(), threading.Event()

    def held_back(*arguments, **options):
        if not reached.is_set():
            result = original(*arguments, **options)
            reached.set()
            ended.wait(0.5)
            return result
        return original(*arguments, **options)

    def cutting_in():
        assert reached.wait(30)
        result = action()
        ended.set()
        return result

    monkeypatch.setattr(module, name, held_back)
    return cutting_in


@pytest.mark.parametrize("other", [approve, reject])
def test_a_proposal_is_decided_once(candidate, other):
    proposal = proposed(candidate, HideFact(fact="tides"))

    (lost,) = conflicts(race(by_someone(approve, proposal), by_someone(other, proposal)))

    proposal.refresh_from_db()
    assert lost == f"This proposal was already {proposal.status} by oli."
    assert candidate.revisions.count() == (2 if proposal.status == "approved" else 1)


def test_two_approvals_on_one_fact_give_one_revision_and_one_conflict(candidate):
    proposals = [proposed(candidate, CorrectFact(fact="tracking", text=f"Served {n} depots.")) for n in (290, 310)]

    (lost,) = conflicts(race(*(by_someone(approve, proposal) for proposal in proposals)))

    assert "revision 2, by oli" in lost
    assert sorted(candidate.proposals.values_list("status", flat=True)) == ["approved", "pending"]


def test_a_revision_is_not_both_reverted_and_built_on(candidate):
    revision = applied(candidate, CorrectFact(fact="tracking", text="Served 290 depots."))
    later = proposed(candidate, CorrectFact(fact="tracking", text="Served 310 depots."))
    undo = partial(revert, revision, author="ines", reason="Wrong")

    assert len(conflicts(race(undo, undo, by_someone(approve, later)))) == 2
    assert (candidate.revisions.count(), verify_chain(candidate)) == (3, [])


def test_asking_for_a_final_test_at_once_spends_one_look(split):
    proposal, twin = tuning(split), tuning(split)
    for one in (proposal, twin):
        evaluate(str(one.pk), operator.call)

    looks = race(*(by_someone(ask_for_final_test, one) for one in (proposal, proposal, twin)))

    assert set(looks) == {Look.objects.get()}
    assert scenarios.suite_of(split).looks == 1


def test_an_evaluation_that_ends_with_its_final_test_has_the_verdict(split, monkeypatch):
    proposal, twin = tuning(split), tuning(split)
    evaluate(str(proposal.pk), operator.call)
    look = ask_for_final_test(proposal, author="oli")
    final = partial(run_final_test, str(look.pk), operator.call)
    # Its cases are known beforehand, so that it ends while the evaluation is held back.
    cases = final_test_cases(look)
    monkeypatch.setattr("feedback.evaluation.final_test.compare", lambda *_, **__: cases)

    race(partial(evaluate, str(twin.pk), operator.call), cut_in(monkeypatch, development, "save_verdict", final))

    assert [one.latest_evaluation.verdict for one in (proposal, twin)] == ["improved", "improved"]


def final_test_cases(look):
    champion = look.revision.inputs
    held = [stored.value for stored in scenarios.holdout(look.candidate)]
    return compare(champion, apply(look.proposal.edits, champion), held, render=False)


def test_a_sign_off_and_a_decision_on_wording_do_not_wait_for_each_other(endpoint, run_posting, monkeypatch):
    endpoint.answer = writing({"tracking": "Developed a shipment tracking API in Python and Django for 300 depots"})
    run, reviewer = run_posting(), User.objects.create_user("rae")
    decide = partial(decide_wording, Run.objects.get(), {"tracking": False}, author="oli", is_operator=True)

    outcomes = race(
        partial(signing.send_back, run, reviewer), cut_in(monkeypatch, signing.sign_off, "send_back", decide)
    )

    assert (conflicts(outcomes), Run.objects.count()) == ([], 2)


def test_rerunning_a_job_in_bulk_twice_queues_one_run(run_posting):
    run_posting()
    person = User.objects.create_user("oli")
    seen = [Run.objects.select_related("posting__latest_run").get() for _ in range(2)]

    refusals = race(*(partial(act_on_all, Action.RERUN, [run], person, today=TODAY) for run in seen))

    assert (sorted(map(len, refusals)), Run.objects.count()) == ([0, 1], 2)
