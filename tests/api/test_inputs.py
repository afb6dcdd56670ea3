import pytest

from pool.revisions import current_revision

CORRECTION = {"op": "correct_fact", "fact": "queries", "text": "Cut PostgreSQL query time by 50%."}
BOAST = "Led 40 engineers to cut Oracle query time by 99%."


def edit(api, *edits, base=1):
    return api.post("/api/inputs/edits", {"base_revision": base, "reason": "Checked.", "edits": edits})


def test_an_edit_writes_a_revision_with_its_diff(api):
    before = api.get("/api/inputs").json()
    reply = edit(api, CORRECTION)

    assert (reply.status_code, before["inputs"]["profile"]["name"]) == (201, "Noor Vance")
    assert [change["after"] for change in reply.json()["changes"]] == [CORRECTION["text"]]
    assert api.get("/api/revisions/2").json() == reply.json()
    assert CORRECTION["text"] in api.get("/api/inputs").text
    assert api.get("/api/inputs?revision=1").json() == before
    assert api.get("/api/revisions/1").json()["changes"] == []


def test_only_an_edit_of_a_value_that_changed_since_is_stale(api):
    edit(api, CORRECTION)
    stale = edit(api, {**CORRECTION, "text": "Cut query time."})

    assert (stale.status_code, "revision 2" in stale.json()["message"]) == (409, True)
    assert edit(api, {"op": "hide_fact", "fact": "tracking"}).json()["revision"]["number"] == 3


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([{"op": "reword_fact", "fact": "queries", "text": BOAST}], "claims more"),
        (
            [{"op": "hide_fact", "fact": "queries"}, {"op": "reword_fact", "fact": "queries", "text": BOAST}],
            "claims more",
        ),
        ([{"op": "hide_fact", "fact": "nowhere"}], "nowhere"),
        ([], "change nothing"),
    ],
)
def test_a_refused_edit_saves_nothing(api, candidate, edits, cause):
    reply = edit(api, *edits)

    assert (reply.status_code, cause in reply.json()["message"]) == (400, True)
    assert current_revision(candidate).number == 1
