import pytest

from pool.confirming import all_unconfirmed
from pool.ids import line_key
from pool.revisions import create_candidate, current_revision
from tests import builders

BAKED, CUT, RUMOUR = "Baked 900 loaves a night", "Cut flour waste from 9% to 4%", "The mill may close"


@pytest.fixture
def candidate(db):
    job = builders.job(BAKED, CUT, company="Millrace", title="Baker", notes=[builders.note(RUMOUR, kind="aside")])
    return create_candidate("noor", all_unconfirmed(builders.inputs(job)), author="test")


def test_waiting_lines_are_listed_and_answered(api, candidate):
    baked, cut, rumour = api.get("/api/inputs/unconfirmed").json()["lines"]
    place = {"entry": "Millrace", "role": "Baker"}
    assert baked == {"key": line_key(BAKED), "text": BAKED, "suggested": True, "doubt": "", **place}
    assert (rumour["suggested"], bool(rumour["doubt"])) == (False, True)

    for _ in range(2):
        reply = api.post("/api/inputs/confirm", {"answers": {baked["key"]: True, cut["key"]: False}}).json()
        assert (reply["revision"]["number"], reply["lines"]) == (2, [rumour])
    assert [placed.fact.hidden for placed in current_revision(candidate).inputs.placed_facts()] == [False, True]
    assert api.post("/api/inputs/confirm", {"answers": {baked["key"]: False}}).status_code == 409


@pytest.mark.parametrize(
    ("answers", "status"), [({}, 400), ({line_key(BAKED): "no"}, 400), ({line_key(BAKED): True, "0a": True}, 409)]
)
def test_a_bad_answer_saves_nothing(api, candidate, answers, status):
    assert api.post("/api/inputs/confirm", {"answers": answers}).status_code == status
    assert current_revision(candidate).number == 1
