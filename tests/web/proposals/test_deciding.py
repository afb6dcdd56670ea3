import pytest

from feedback.reviews.remarks import give_feedback
from hermes_resume.runs.submit import rerun
from pool.edits import CorrectFact, HideFact
from pool.revisions import apply_edits
from tests.conftest import NURSING_JOB, TODAY

CORRECTION = CorrectFact(fact="tracking", text="Built a shipment tracking API in Python and Django for 340 depots.")


def test_a_remark_waits_in_the_inbox_until_it_is_closed_once(run_posting, operator, reviewer):
    run = run_posting()
    remark = give_feedback(run, author="rae", comment="Too <b>dry</b>")
    give_feedback(run, author="rae", comment="", rating=5)
    closing = f"/remarks/{remark.id}/close"

    inbox = operator.get("/c/noor/inbox")
    assert inbox.context["remarks"] == [remark]
    assert "Too &lt;b&gt;dry" in inbox.text
    assert f"/runs/{run.id}?answering={remark.id}" in inbox.text
    assert reviewer.post(closing, {"summary": "No"}).status_code == 403
    assert operator.post(closing, {"summary": " "}).status_code == 422
    assert operator.post(closing, {"summary": "It suits the field."}).status_code == 302
    assert operator.post(closing, {"summary": "Again"}).status_code == 422

    assert operator.get("/c/noor/inbox").context["remarks"] == []
    assert "Closed by operator: It suits the field." in reviewer.get("/c/noor/inbox?decided").text


def test_deciding_reviews_the_remark_and_offers_the_next_proposal(run_posting, operator):
    run = run_posting()
    first = give_feedback(run, author="rae", comment="It was 340", edits=[CORRECTION])
    second = give_feedback(run, author="rae", comment="Drop it", edits=[HideFact(fact="queries")])

    page = operator.post(f"/proposals/{first.proposal_id}/approve", follow=True).text

    first.refresh_from_db()
    assert (first.status, first.summary, first.reviewed_by) == ("reviewed", "Approved as revision 2.", "operator")
    assert f"/proposals/{second.proposal_id}" in page
    assert "Resumes that carry the old version" in page
    assert "Marrow Logistics" in operator.get("/c/noor/history/facts/tracking").text


def test_the_chooser_takes_only_runs_of_this_posting(candidate, run_posting, finish_runs, reviewer):
    first, other = run_posting(), run_posting(NURSING_JOB)
    assert "nothing to compare" in reviewer.get(f"/runs/{first.id}/compare").text
    apply_edits(candidate, [CORRECTION], author="oli", reason="More")
    second = rerun(first.posting, today=TODAY)
    assert "nothing to compare" in reviewer.get(f"/runs/{second.id}/compare").text
    finish_runs()

    assert "<ins>340</ins>" in reviewer.get(f"/runs/{second.id}/compare").text
    assert "<ins>300</ins>" in reviewer.get(f"/runs/{second.id}/compare?with={second.id}&run={first.id}").text
    assert "<ins>340</ins>" in reviewer.get("/c/noor/history/2/effects").text
    assert "<ins>300</ins>" in reviewer.get("/c/noor/history/compare?old=2&new=1").text
    assert reviewer.get(f"/runs/{second.id}/compare?with={other.id}").status_code == 404


@pytest.mark.parametrize(
    ("path", "status"),
    [("compare", 200), ("compare?old=9", 422), ("compare?new=x", 422), ("facts/none", 404), ("facts/a%00", 404)],
)
def test_history_pages_take_any_address(reviewer, path, status):
    assert reviewer.get(f"/c/noor/history/{path}").status_code == status
