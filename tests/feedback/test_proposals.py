import pytest

from feedback.proposals.deciding import approve, reject
from feedback.proposals.overclaims import OverclaimError
from feedback.proposals.proposing import propose, why_stale
from feedback.proposals.saving import save_edits
from feedback.reviews.remarks import Remark, give_feedback, give_review
from pool.edits import CorrectFact, HideFact, RemoveItem, RewordFact, SetPolicy, invert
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


def test_edits_of_two_kinds_are_refused_together_and_split_by_a_review(run_posting):
    run = run_posting()
    remark = {"author": "rae", "comment": "Both", "target": "pool"}
    edits = [HideFact(fact="tracking"), SetPolicy(field="screening.pass_score", value=55)]
    with pytest.raises(UserError, match="truth and tuning"):
        give_feedback(run, edits=edits, **remark)
    review = give_review(run, [Remark("Both", "pool", edits)], author="rae")
    assert [made.proposal.kind for made in review] == ["truth", "tuning"]


def test_a_wording_is_checked_whichever_edit_brings_it(candidate, revise):
    revise(RewordFact(fact="tides", text="Led 12 teams that wrote a tide service."))
    removal = revise(RemoveItem(type="entry", id="tidewatch"))

    with pytest.raises(OverclaimError):
        propose(removal, invert(removal.edits), author="rae", summary="Bring it back")


def test_a_fact_can_be_hidden_whatever_its_wording_claims(revise):
    base = revise(RewordFact(fact="tides", text="Led 12 teams that wrote a tide service."))
    assert save_edits(base, [HideFact(fact="tides")], author="oli", reason="Untrue").number == 3
