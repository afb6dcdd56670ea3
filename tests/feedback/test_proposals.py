import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from feedback.proposals import approve, reject, why_stale
from feedback.reviewing.remarks import Remark, give_feedback, give_review
from pool.edits import CorrectFact, HideFact, SetPolicy
from pool.errors import ConflictError, UserError
from pool.revisions import current_revision


def correction(run, text):
    edits = [CorrectFact(fact="tracking", text=text)]
    return give_feedback(run, author="rae", comment="The count is off", target="pool", edits=edits)


def tracking(candidate):
    return current_revision(candidate).inputs.find_fact("tracking").fact.text


def test_a_proposal_changes_nothing_until_it_is_approved(candidate, run_posting):
    remark = correction(run_posting(), "Built a tracking API for 310 depots.")
    assert current_revision(candidate).number == 1

    revision = approve(remark.proposal, author="oli")

    assert tracking(candidate) == "Built a tracking API for 310 depots."
    assert (revision.author, revision.reason, revision.feedback_ids) == ("oli", "The count is off", [str(remark.id)])


def test_a_rejected_proposal_cannot_be_approved(candidate, run_posting):
    proposal = correction(run_posting(), "Built a tracking API.").proposal
    reject(proposal, author="oli")
    with pytest.raises(ConflictError, match="already rejected by oli"):
        approve(proposal, author="oli")
    assert current_revision(candidate).number == 1


def test_a_remark_on_an_old_run_is_stale_if_its_fact_has_changed_since(run_posting):
    run = run_posting()
    approve(correction(run, "Built a tracking API for 310 depots.").proposal, author="oli")
    late = correction(run, "Built a tracking API for 290 depots.").proposal
    assert "revision 2" in why_stale(late)


@pytest.mark.django_db(transaction=True)
def test_two_approvals_racing_on_one_fact_give_one_revision_and_one_conflict(candidate, run_posting):
    run = run_posting()
    proposals = [correction(run, f"Built a tracking API for {count} depots.").proposal for count in (290, 310)]
    start = threading.Barrier(2)

    def race(proposal):
        start.wait()
        try:
            return approve(proposal, author="oli").number
        except ConflictError as conflict:
            return str(conflict)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        won, lost = sorted(threads.map(race, proposals), key=lambda outcome: outcome != 2)

    assert won == 2
    assert "revision 2, by oli" in lost
    assert candidate.revisions.count() == 2
    assert sorted(candidate.proposals.values_list("status", flat=True)) == ["approved", "pending"]


def test_edits_of_two_kinds_are_refused_together_and_split_by_a_review(run_posting):
    run = run_posting()
    remark = {"author": "rae", "comment": "Both", "target": "pool"}
    edits = [HideFact(fact="tracking"), SetPolicy(field="screening.pass_score", value=55)]
    with pytest.raises(UserError, match="truth and tuning"):
        give_feedback(run, edits=edits, **remark)
    review = give_review(run, [Remark("Both", "pool", edits)], author="rae")
    assert [made.proposal.kind for made in review] == ["truth", "tuning"]
