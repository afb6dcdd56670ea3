import operator
from datetime import timedelta

import pytest
from django.utils import timezone

from feedback.follow_up.schedule import check, follow_up
from feedback.follow_up.verifying import follow_up_of
from feedback.models import Verification
from feedback.proposals.deciding import approve
from feedback.proposals.inbox import Record, proposer_records
from hermes_resume.queue.tasks import queue_due_tasks, schedule_of
from pool.edits import AddLesson, AddToProfile, HideFact, SetPolicy
from pool.revisions import current_revision
from tests.following import SKIP_EVERYTHING, applied, new_jobs, proposed, review


@pytest.fixture
def strict(candidate):
    return applied(candidate, SKIP_EVERYTHING, proposer="search")


@pytest.fixture
def arrive(candidate, finish_runs):
    def arrive(count=20):
        jobs = new_jobs(candidate, count)
        finish_runs()
        return jobs

    return arrive


def checked(revision):
    follow_up(revision.candidate, operator.call)
    return follow_up_of(revision)


def test_only_postings_that_arrived_later_and_have_run_count(candidate, finish_runs, arrive):
    new_jobs(candidate, 1)
    revision = applied(candidate, SKIP_EVERYTHING)
    arrive(19)
    new_jobs(candidate, 1)

    assert "19 so far" in checked(revision).summary
    finish_runs()
    assert checked(revision).outcome == "not_measured"


def test_unreviewed_postings_are_described_and_never_scored(strict, arrive):
    jobs = arrive()

    found = checked(strict)

    assert (found.outcome, found.observed, found.settled) == ("not_measured", None, False)
    assert {(case.gain, case.decision_before, case.decision_after) for case in found.cases} == {(None, "pass", "skip")}
    assert "the decision on 20" in found.summary
    review(jobs[:10], "skip")
    assert (checked(strict).outcome, checked(strict).observed) == ("helped", 1)
    assert proposer_records(strict.candidate) == {"search": Record(proposed=1, accepted=1, verified=1)}


def test_harm_raises_one_revert_by_itself_and_changes_nothing(candidate, arrive, finish_tasks):
    review(new_jobs(candidate, 2), "skip")
    proposal = proposed(candidate, SKIP_EVERYTHING, proposer="search")
    finish_tasks()
    revision = approve(proposal, author="oli", reason="Fewer jobs")
    wrongly_skipped = review(arrive()[:3])

    queue_due_tasks(timezone.now() + timedelta(hours=2))
    finish_tasks()

    found = checked(revision)
    assert (found.outcome, found.expected) == ("harmed", 1)
    assert found.observed < -0.5
    assert current_revision(candidate) == revision
    assert list(candidate.proposals.filter(status="pending")) == [found.revert_proposal]
    assert set(found.revert_proposal.prompted_by) == {str(scenario.pk) for scenario in wrongly_skipped}
    assert schedule_of(check, candidate.pk).next_at is None

    undoing = approve(found.revert_proposal, author="oli", reason="It skips good jobs")
    assert (undoing.reverts, undoing.inputs) == (revision, revision.parent.inputs)
    assert follow_up_of(undoing) is None
    assert proposer_records(candidate)["search"] == Record(proposed=1, accepted=1, reverted=1)


def test_what_the_holdout_expects_changes_nothing(strict, arrive):
    scenarios = review(arrive(40))
    held = {str(scenario.pk) for scenario in scenarios if scenario.side == "holdout"}
    held_jobs = {str(scenario.job_id) for scenario in scenarios if scenario.side == "holdout"}

    found = checked(strict)

    assert {(case.scenario_id, case.gain) for case in found.cases if case.job_id in held_jobs} == {(None, None)}
    assert held.isdisjoint(found.revert_proposal.prompted_by)


def test_an_edit_that_later_ones_overlap_says_so(strict, arrive, revise):
    revise(SetPolicy(field="screening.pass_score", value=99))
    arrive()

    found = checked(strict)

    assert (found.outcome, found.settled, found.revert_proposal) == ("not_comparable", True, None)
    assert "revision 3" in found.summary


def test_a_measure_outlasts_a_later_overlap(strict, arrive, revise):
    jobs = arrive()
    review(jobs[:10], "skip")
    checked(strict)
    revise(SetPolicy(field="screening.pass_score", value=99))
    review(jobs[10:11], "skip")

    assert (checked(strict).outcome, checked(strict).settled) == ("helped", True)


@pytest.mark.parametrize(("edit", "is_undone"), [(HideFact(fact="queries"), False), (None, True)])
def test_a_wish_may_be_undone_and_a_truth_never(candidate, arrive, revise, edit, is_undone):
    revision = applied(candidate, edit or AddToProfile(field="excluded_roles", value="Backend Engineer"))
    revise(SKIP_EVERYTHING)
    review(arrive()[:6], shows=["queries"])
    revise(SetPolicy(field="screening.pass_score", value=40))

    found = checked(revision)

    assert (found.outcome, found.revert_proposal is not None) == ("harmed", is_undone)


def test_a_writing_lesson_is_not_measured_without_a_model(candidate, arrive, revise):
    revision = applied(candidate, AddLesson(lesson={"kind": "instruction", "text": "Keep it short."}))
    revise(SKIP_EVERYTHING)
    review(arrive()[:10], "skip")

    assert (checked(revision).outcome, checked(revision).observed) == ("not_measured", None)


def test_an_error_is_no_score_and_is_tried_again(strict, arrive):
    def lost(*arguments):
        raise TimeoutError

    review(arrive()[:10], "skip")
    follow_up(strict.candidate, lost)

    assert Verification.objects.values_list("outcome", "observed").get() == ("not_measured", None)
    assert checked(strict).outcome == "helped"
