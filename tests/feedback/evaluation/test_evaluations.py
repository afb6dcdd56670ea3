import operator

import pytest
from django.utils import timezone

from feedback.evaluation import scenarios
from feedback.evaluation.development import QUIET_TIME, evaluate, is_stale, queue_evaluation, queue_stale_evaluations
from feedback.evaluation.final_test import ask_for_final_test, run_final_test
from feedback.evaluation.judging import trial
from feedback.evaluation.judging.scenario import Expectation
from feedback.models import Evaluation, Look
from feedback.proposals.deciding import approve
from feedback.reviews.remarks import give_feedback
from hermes_resume.queue.models import Task
from pool.edits import AddLesson, HideFact, SetPolicy, SetProfile
from pool.errors import ConflictError
from pool.revisions import revert
from tests.conftest import NURSING_JOB
from tests.suites import SKIP, add_suite, pass_score, postings, tuning


class Counting:
    """Runs the engine here, and notes each scenario that it tries, once for each side."""

    def __init__(self):
        self.tried = []

    def __call__(self, function, *arguments):
        if function is trial._try_batch:
            self.tried += [scenario.id for scenario in arguments[1] for _ in arguments[0]]
        return function(*arguments)


def broken(function, *arguments):
    raise RuntimeError("The process died.")


def waiting():
    return Task.objects.filter(finished_at=None).count()


def evaluated(proposal):
    return evaluate(str(proposal.pk), operator.call)


def final(proposal, call=operator.call):
    run_final_test(str(ask_for_final_test(proposal, author="oli").pk), call)
    return proposal.latest_evaluation


def test_a_proposal_is_tested_in_the_background_and_pins_what_it_used(strict, finish_tasks):
    proposal = tuning(strict)
    finish_tasks()

    evaluation = proposal.latest_evaluation
    assert evaluation.sentence.startswith("Tested on 3 past jobs: 3 better, none worse.")
    assert (evaluation.status, evaluation.verdict, evaluation.done) == ("complete", "inconclusive", 3)
    assert (evaluation.revision.number, evaluation.suite_version, evaluation.model) == (2, 1, None)
    with pytest.raises(ConflictError, match="40 scenarios"):
        ask_for_final_test(proposal, author="oli")


def test_nothing_is_tried_twice_and_the_holdout_not_at_all(split):
    first, second, later = Counting(), Counting(), Counting()
    proposal = tuning(split, 99)
    evaluate(str(proposal.pk), first)
    evaluate(str(tuning(split, 98).pk), second)
    development = sorted(scenario.id for scenario in scenarios.development_scenarios(split))
    assert (sorted(first.tried), sorted(second.tried)) == (sorted(development * 2), development)

    (added,) = add_suite(split, 1, 0, name="Later")
    evaluate(str(proposal.pk), later)
    assert later.tried == [str(added.pk)] * 2
    assert proposal.evaluations.get().cases.count() == 20


def test_an_error_makes_it_incomplete_and_is_not_kept(strict, finish_tasks):
    proposal = tuning(strict, 99)
    evaluation = evaluate(str(proposal.pk), broken)
    assert (evaluation.status, evaluation.verdict, evaluation.mean_gain) == ("incomplete", "incomplete", None)

    queue_evaluation(proposal)
    finish_tasks()
    assert proposal.latest_evaluation.status == "complete"


def test_any_new_revision_makes_it_stale_and_it_runs_again(strict, revise, finish_tasks):
    proposal = tuning(strict, 99)
    finish_tasks()
    for change in (
        lambda: revise(HideFact(fact="tides")),
        lambda: revert(strict.revisions.get(number=3), author="oli", reason="No"),
    ):
        revision = change()
        assert is_stale(proposal.latest_evaluation)
        queue_stale_evaluations(timezone.now())
        finish_tasks()
        assert proposal.latest_evaluation.revision == revision


def test_a_proposal_that_no_longer_applies_is_not_tried_for_ever(strict, finish_tasks):
    outdated = tuning(strict, 99)
    approve(tuning(strict, 98), author="oli", reason="Try it")
    finish_tasks()
    queue_stale_evaluations(timezone.now())
    assert (outdated.latest_evaluation.status, waiting()) == ("incomplete", 0)


def test_a_run_of_reviews_causes_one_evaluation_after_the_last(strict, finish_tasks):
    tuning(strict, 99)
    finish_tasks()
    for number in range(10):
        add_suite(strict, 1, 0, name=f"Batch {number}")
        queue_stale_evaluations(timezone.now())
    assert waiting() == 0

    for _ in range(2):
        queue_stale_evaluations(timezone.now() + QUIET_TIME)
    assert waiting() == 1


def test_truth_does_not_wait_and_is_scored_afterwards(candidate, run_posting, finish_tasks):
    proposal = give_feedback(run_posting(), author="rowan", comment="No", edits=[HideFact(fact="tides")]).proposal
    approve(proposal, author="oli")
    finish_tasks()
    assert (proposal.unproven, proposal.latest_evaluation.revision.number) == (False, 1)
    assert proposal.latest_evaluation.sentence == "Tested on 1 past job: 1 better, none worse."


def test_a_repair_is_tried_on_its_own_case_even_in_the_holdout_and_lists_what_it_harms(candidate, run_posting):
    (harmed,) = add_suite(candidate, 1, 0, Expectation(decision="pass", shows=("mentoring",)))
    add_suite(candidate, 19, 19, SKIP, name="Ward", like=NURSING_JOB)
    run = run_posting(*postings(True, 1))
    avoid = AddLesson.model_validate({"lesson": {"kind": "avoid_fact", "fact": "mentoring"}})
    evaluation = evaluated(give_feedback(run, author="rowan", comment="Not this", edits=[avoid]).proposal)

    assert evaluation.fixes_own_case
    assert evaluation.sentence == "Tested on 20 past jobs: none better, 1 worse."
    assert [case.scenario for case in evaluation.cases.filter(worse=True)] == [harmed]
    assert evaluation.cases.first().scenario == harmed

    idle = SetPolicy(field="gate.hold_new_wording", value=False)
    assert evaluated(give_feedback(run, author="rowan", comment="Held", edits=[idle]).proposal).fixes_own_case is False


def test_tuning_that_is_not_improved_needs_a_reason_and_stays_unproven(split):
    proposal = tuning(split)
    assert evaluated(proposal).development.promising
    with pytest.raises(ConflictError, match="needs a reason"):
        approve(proposal, author="oli")

    assert approve(proposal, author="oli", reason="I trust it").proposal.unproven


def test_the_final_test_confirms_a_gain_and_is_cached_by_content(split):
    proposal, twin = tuning(split), tuning(split)
    evaluated(proposal)
    assert final(proposal, broken).verdict == "incomplete"
    assert final(proposal).verdict == "improved"
    assert evaluated(twin).verdict == final(twin).verdict == "improved"
    assert (Look.objects.count(), scenarios.suite_of(split).looks) == (1, 1)
    assert not proposal.latest_evaluation.cases.filter(scenario__side="holdout").exists()

    approve(proposal, author="oli")
    assert not proposal.unproven


def test_prompting_scenarios_do_not_count_so_the_gain_is_unconfirmed(split):
    gaining = [str(one.pk) for one in scenarios.holdout(split).filter(decision="pass")]
    fair, prompted = tuning(split), tuning(split, prompted_by=gaining[:2])
    evaluated(fair)
    final(fair)

    assert evaluated(prompted).verdict == "inconclusive"
    evaluation = final(prompted)
    assert (evaluation.verdict, evaluation.unconfirmed) == ("inconclusive", True)
    final(prompted)
    assert scenarios.suite_of(split).looks == 2


def test_after_the_fifth_look_the_holdout_joins_development_and_later_ones_refill_it(split):
    with scenarios.locked_suite(split) as suite:
        suite.looks = 4
    proposal = tuning(split)
    evaluated(proposal)
    final(proposal)
    assert scenarios.summary_of(split)[1:] == (40, 0, 0, 5)
    assert evaluated(proposal).verdict == "improved"

    add_suite(split, 0, 2, name="Later")
    assert scenarios.summary_of(split).holdout == 2


def test_a_new_unsupported_claim_blocks_tuning_whatever_the_reason(candidate, revise):
    barred = SetProfile(field="skills.never_claim", value=["Fortran"])
    revise(barred, SetProfile(field="summary", value="An engineer who writes Fortran."), pass_score(100))
    add_suite(candidate, 1, 0)
    proposal = tuning(candidate)
    assert evaluated(proposal).blocked
    with pytest.raises(ConflictError, match="doesn't support"):
        approve(proposal, author="oli", reason="I insist")


def test_with_a_model_tuning_waits_to_be_checked_and_a_change_of_model_makes_it_stale(candidate, request):
    proposal = tuning(candidate, 50)
    evaluated(proposal)
    request.getfixturevalue("endpoint")
    assert is_stale(Evaluation.objects.get())
    with pytest.raises(ConflictError, match="still being tested"):
        approve(proposal, author="oli", reason="Hurry")

    assert evaluated(proposal).model
    assert approve(proposal, author="oli", reason="Now").number == 2
