from importlib import import_module

import pytest
from django.apps import apps

from feedback.history.replay import would_change
from feedback.history.reruns import rerun_affected
from feedback.insights.trends import run_records
from feedback.models import Proposal
from feedback.proposals.deciding import approve, reject
from feedback.proposals.overclaims import OverclaimError
from feedback.reviews.remarks import give_feedback
from feedback.reviews.wording import decide_wording
from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.values.wording import SUMMARY
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run, WordingRuling
from hermes_resume.runs.submit import rerun
from hermes_resume.runs.wording import decisions_to_pin, latest_rulings, record_rulings, rejected_wordings
from pool.edits import CorrectFact, HideFact, RewordFact, SetProfile
from pool.errors import ConflictError, UserError
from pool.revisions import apply_edits, current_revision, revert
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.writers import writing

TRACKING = "Developed a shipment tracking API in Python and Django for 300 depots"
QUERIES = "Rewrote the slowest reports, cutting PostgreSQL query time by 45%"


@pytest.fixture
def held(endpoint, run_posting):
    endpoint.answer = writing({"tracking": TRACKING, "queries": QUERIES})
    return run_posting()


@pytest.fixture
def decide(finish_runs):
    def decide(run, is_operator=True, **accepted):
        again = decide_wording(run, accepted, author="oli", is_operator=is_operator)
        finish_runs()
        again.refresh_from_db()
        return again

    return decide


def printed(run):
    return [line.text for line in run.report.lines]


def stored_wording(candidate, fact):
    return current_revision(candidate).inputs.find_fact(fact).fact.wording


def test_deciding_makes_a_new_run_with_no_new_call(held, decide, endpoint):
    calls = len(endpoint.requests)

    again = decide(held, tracking=True, queries=False)

    assert (held.status, again.status) == ("held", "ready")
    assert TRACKING in printed(again)
    assert QUERIES not in printed(again)
    assert len(endpoint.requests) == calls == 2
    assert [call.reused for call in again.report.calls] == [True, True]


def test_a_line_left_undecided_still_holds_the_resume(held, decide):
    assert decide(held, tracking=True).status == "held"


def test_an_operators_acceptance_serves_later_runs_until_the_fact_is_corrected(held, decide, candidate, run_posting):
    decide(held, tracking=True, queries=True)

    other = run_posting(BACKEND_JOB.model_copy(update={"company_name": "Kelp Freight"}))
    assert other.status == "ready"
    assert TRACKING in printed(other)

    apply_edits(candidate, [CorrectFact(fact="tracking", text="Built a tracking API.")], author="oli", reason="Less")
    assert stored_wording(candidate, "tracking") == ""


def test_a_reviewers_acceptance_only_proposes_keeping_the_wording(held, decide, candidate):
    assert decide(held, is_operator=False, tracking=True, queries=True).status == "ready"
    assert stored_wording(candidate, "tracking") == ""
    assert Proposal.objects.get().status == "pending"


def test_a_rejected_wording_is_not_asked_about_again(held, decide, finish_runs):
    again = rerun(decide(held, tracking=False, queries=False).posting, today=TODAY)
    finish_runs()
    again.refresh_from_db()
    assert again.status == "ready"


def test_wording_for_a_fact_corrected_since_is_refused(held, decide, candidate):
    apply_edits(candidate, [CorrectFact(fact="tracking", text="Built a tracking API.")], author="oli", reason="Less")
    with pytest.raises(ConflictError, match="has changed since this run"):
        decide(held, tracking=True)


def test_only_waiting_wording_of_the_latest_run_can_be_decided(held, decide):
    with pytest.raises(UserError, match="No new wording is waiting for mentoring"):
        decide(held, mentoring=True)
    decide(held, tracking=True)
    with pytest.raises(ConflictError, match="newer run"):
        decide(held, queries=True)


def test_replay_needs_only_the_record(held):
    assert tailor(held.revision.inputs, held.posting.value, held.options, held.report.calls).report == held.report


def test_a_skipped_posting_costs_no_call(endpoint, run_posting):
    assert run_posting(NURSING_JOB).status == "skipped"
    assert endpoint.requests == []


def test_a_persons_rewording_is_checked_too(run_posting):
    edit = RewordFact(fact="tracking", text="Built a shipment tracking API in Python and Rust for 300 depots")
    with pytest.raises(OverclaimError, match="Rust"):
        give_feedback(run_posting(), author="rae", comment="Sounds better", edits=[edit])


OTHER_JOB = BACKEND_JOB.model_copy(update={"company_name": "Kelp Freight"})


@pytest.fixture
def run_again(finish_runs):
    def run_again(run):
        again = rerun(JobPosting.objects.get(pk=run.posting_id), today=TODAY)
        finish_runs()
        return Run.objects.get(pk=again.pk)

    return run_again


def test_a_rejection_holds_for_other_jobs_until_someone_accepts_the_line(held, decide, run_posting, run_again):
    decide(held, is_operator=False, tracking=False, queries=False)
    other = run_posting(OTHER_JOB)
    assert (other.status, TRACKING in printed(other)) == ("ready", False)

    assert TRACKING in printed(decide(other, is_operator=False, tracking=True))
    assert TRACKING in printed(run_again(held))


def test_a_later_rejection_on_another_job_overrules_an_acceptance(held, decide, run_posting, run_again, candidate):
    other = run_posting(OTHER_JOB)
    decide(held, tracking=True, queries=True)
    decide(other, tracking=False)

    assert (stored_wording(candidate, "tracking"), stored_wording(candidate, "queries")) == ("", QUERIES)
    assert TRACKING not in printed(run_again(held))


def test_rejecting_the_proposal_withdraws_the_acceptance(held, decide, run_again):
    decide(held, is_operator=False, tracking=True, queries=True)
    reject(Proposal.objects.get(), author="oli")

    again = run_again(held)
    assert again.status == "ready"
    assert not {TRACKING, QUERIES} & set(printed(again))


def test_a_revert_withdraws_the_acceptance_and_reverting_that_restores_it(held, decide, run_again, candidate):
    accepted = decide(held, tracking=True, queries=True)
    undoing = revert(current_revision(candidate), author="oli", reason="Not hers")

    assert would_change(accepted, undoing, today=TODAY)
    assert not {TRACKING, QUERIES} & set(printed(run_again(held)))
    revert(undoing, author="oli", reason="It is")
    assert rejected_wordings(candidate.pk) == set()


def test_a_withdrawn_acceptance_leaves_the_proposal_and_the_rest_stays(held, decide, candidate, endpoint):
    accepted = decide(held, is_operator=False, tracking=True, queries=True)
    again = decide(accepted, is_operator=False, tracking=False)

    assert (again.status, TRACKING in printed(again), QUERIES in printed(again)) == ("ready", False, True)
    assert len(endpoint.requests) == 2
    approve(Proposal.objects.get(status="pending"), author="oli")
    assert (stored_wording(candidate, "tracking"), stored_wording(candidate, "queries")) == ("", QUERIES)


def test_only_an_operator_takes_a_wording_out_of_the_pool(held, decide, candidate):
    decide(decide(held, tracking=True, queries=True), is_operator=False, tracking=False)
    assert stored_wording(candidate, "tracking") == TRACKING
    assert rejected_wordings(candidate.pk) == {("tracking", TRACKING)}

    reject(Proposal.objects.get(status="pending"), author="oli")
    assert rejected_wordings(candidate.pk) == set()


def test_correcting_a_fact_withdraws_what_was_accepted_for_its_old_text(held, decide, candidate):
    decide(held, is_operator=False, tracking=True)
    apply_edits(candidate, [CorrectFact(fact="tracking", text="Built a tracking API.")], author="oli", reason="Less")
    assert rejected_wordings(candidate.pk) == {("tracking", TRACKING)}


def test_a_summary_is_accepted_for_one_job_and_rejected_for_all(held, candidate, run_posting):
    other = run_posting(OTHER_JOB)
    record_rulings(candidate.pk, {(SUMMARY, "Good"): True, (SUMMARY, "Bad"): False}, author="oli", run=held)

    pinned = [{said.text for said in decisions_to_pin(run.posting, run.revision)} for run in (held, other)]
    assert pinned == [{"Good", "Bad"}, {"Bad"}]


def test_a_queued_run_keeps_the_decisions_that_it_was_queued_with(held, candidate, finish_runs):
    queued = decide_wording(held, {"tracking": True, "queries": True}, author="rae", is_operator=False)
    reject(Proposal.objects.get(), author="oli")
    finish_runs()
    assert TRACKING in printed(Run.objects.get(pk=queued.pk))


def test_keeping_a_wording_asks_for_no_rerun_of_the_resume_that_prints_it(held, decide, candidate):
    again = decide(held, tracking=True, queries=False)
    assert not would_change(again, current_revision(candidate), today=TODAY)
    assert rerun_affected(candidate, today=TODAY).queued == 0

    later = apply_edits(candidate, [SetProfile(field="name", value="Noor Haddad-Lee")], author="oli", reason="Name")
    assert would_change(again, later, today=TODAY)


@pytest.mark.parametrize("corrections", [None, 1])
def test_deciding_adds_no_resume_and_no_correction_to_insights(held, decide, candidate, corrections):
    if corrections:
        give_feedback(held, author="rae", comment="Too much", edits=[HideFact(fact="mentoring")])
    again = decide(decide(held, tracking=True), queries=True)

    assert [(record.run.pk, record.corrections) for record in run_records(candidate)] == [(again.pk, corrections)]


def test_an_upgrade_gathers_earlier_decisions_in_the_order_that_they_were_made(held, decide, candidate):
    decide(decide(held, tracking=True), is_operator=False, queries=True)
    reject(Proposal.objects.get(status="pending"), author="oli")
    WordingRuling.objects.all().delete()

    import_module("hermes_resume.runs.migrations.0005_wording_rulings").gather_rulings(apps, None)

    standing = {wording: ruling.accepted for wording, ruling in latest_rulings(candidate.pk).items()}
    assert standing == {("tracking", TRACKING): True, ("queries", QUERIES): False}
    assert held.wording_rulings.get().subject == "tracking"
