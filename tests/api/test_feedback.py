import pytest

from feedback.models import Feedback
from pool.revisions import current_revision

CORRECTED = "Built a shipment tracking API in Python and Django for 280 depots."
CORRECTION = {"op": "correct_fact", "fact": "tracking", "text": CORRECTED}


@pytest.fixture
def remark(api_for, run_posting):
    run, reviewer = run_posting(), api_for("review")
    return lambda **body: reviewer.post("/api/feedback", {"generated_resume_id": run.id, "comment": "Fewer.", **body})


def proposal_path(reply):
    return f"/api/proposals/{reply.json()['feedback']['proposal_id']}"


def test_a_rating_needs_no_proposal(remark):
    reply = remark(rating=4, target="selection")

    feedback = Feedback.objects.get(rating=4, target="selection", comment="Fewer.")
    assert reply.status_code == 201
    assert reply.json()["feedback"] == {"id": str(feedback.id), "status": "pending", "proposal_id": None}


def test_a_correction_is_approved_and_reverted(api, candidate, remark):
    original = current_revision(candidate).inputs
    proposal = proposal_path(remark(edits=[CORRECTION]))
    assert current_revision(candidate).number == 1

    approved = api.post(f"{proposal}/approve").json()
    assert (approved["proposal"]["status"], approved["revision"]["number"]) == ("approved", 2)
    assert CORRECTED in current_revision(candidate).inputs.model_dump_json()
    assert api.post(f"{proposal}/approve").status_code == 409

    assert api.post("/api/revisions/2/revert", {"reason": "It was right."}).json()["revision"]["number"] == 3
    assert current_revision(candidate).inputs == original
    assert api.post("/api/revisions/2/revert", {"reason": "Once more."}).status_code == 409


def test_a_stale_proposal_can_only_be_rejected(api, remark):
    first = proposal_path(remark(edits=[CORRECTION]))
    second = proposal_path(remark(edits=[{**CORRECTION, "text": "Built a tracking API for 290 depots."}]))
    api.post(f"{first}/approve")

    assert api.post(f"{second}/approve").status_code == 409
    assert api.post(f"{second}/reject", {"reason": "Overtaken."}).json()["proposal"]["status"] == "rejected"


def test_another_candidates_key_decides_nothing(outsider, api, remark):
    proposal = proposal_path(remark(edits=[CORRECTION]))

    assert [outsider.post(f"{proposal}/{verb}").status_code for verb in ("approve", "reject")] == [404, 404]
    assert api.post(f"{proposal}/approve").status_code == 200
    assert outsider.post("/api/revisions/2/revert", {"reason": "Mine now."}).status_code == 404


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"rating": 6}, "rating"),
        ({"rating": True}, "rating"),
        ({"target": "font"}, "target"),
        ({"comment": " "}, "comment"),
        ({"edit": [CORRECTION]}, "edit"),
        ({"edits": [{"op": "invent"}]}, "edits.0"),
        ({"edits": [{"op": "hide_fact", "fact": "no-such-fact"}]}, "no-such-fact"),
        ({"edits": [CORRECTION, {"op": "reword_fact", "fact": "queries", "text": "Cut query time."}]}, "one kind"),
    ],
)
def test_invalid_feedback_is_refused_whole(remark, body, named):
    reply = remark(**body)

    assert reply.status_code == 400
    assert named in reply.json()["message"]
    assert not Feedback.objects.exists()
