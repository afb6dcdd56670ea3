import pytest

from feedback.models import Proposal
from feedback.overclaims import OverclaimError
from feedback.reviewing.remarks import give_feedback
from feedback.reviewing.wording import decide_wording
from hermes_resume.engine.pipeline import tailor
from hermes_resume.runs.submit import rerun
from pool.edits import CorrectFact, RewordFact
from pool.errors import ConflictError, UserError
from pool.revisions import apply_edits, current_revision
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
