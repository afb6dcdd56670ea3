from tests.conftest import NURSING_JOB
from tests.suites import SKIP, add_suite, make_too_strict, tuning


def test_tuning_from_proposal_to_final_test_to_approval(api, candidate, finish_tasks):
    make_too_strict(candidate)
    add_suite(candidate, 3, 5)
    add_suite(candidate, 16, 16, SKIP, name="Ward", like=NURSING_JOB)
    path = f"/api/proposals/{tuning(candidate).pk}"
    assert api.get(path).json()["evaluation"]["status"] == "queued"
    assert api.post(f"{path}/final-test").status_code == 409
    finish_tasks()

    evaluation = api.get(path).json()["evaluation"]
    assert (evaluation["verdict"], evaluation["development"]["better"]) == ("inconclusive", 3)
    cases = api.get(f"{path}/cases").json()["cases"]
    assert [case["changed"] for case in cases] == [True] * 3 + [False] * 16
    assert (cases[0]["before"]["decision"], cases[0]["after"]["decision"]) == ("skip", "pass")
    refused = api.post(f"{path}/approve")
    assert (refused.status_code, "needs a reason" in refused.json()["message"]) == (409, True)

    assert api.post(f"{path}/final-test").status_code == 202
    finish_tasks()
    again = api.post(f"{path}/final-test")
    assert (again.status_code, again.json()["evaluation"]["verdict"]) == (200, "improved")
    assert again.json()["evaluation"]["looks_left"] == 4
    assert api.post(f"{path}/approve").json()["proposal"]["unproven"] is False


def test_a_reason_applies_unproven_tuning(api, candidate):
    api.post(f"/api/proposals/{tuning(candidate, 50).pk}/approve", {"reason": "A hunch."})
    assert [row["unproven"] for row in api.get("/api/proposals?status=approved").json()["proposals"]] == [True]


def test_scenarios_are_left_by_feedback_then_changed_exported_retired_and_imported(api, run_posting):
    run = run_posting()
    api.post("/api/feedback", {"generated_resume_id": run.id, "comment": "Not for me", "expect": {"decision": "skip"}})
    (listed,) = api.get("/api/scenarios").json()["scenarios"]
    assert (listed["job_description_id"], listed["expect"]["decision"]) == (str(run.posting_id), "skip")

    expect = {"decision": "pass", "shows": ["tides"], "omits": []}
    changed = api.post("/api/scenarios", {"job_description_id": run.posting_id, "expect": expect}).json()["scenario"]
    assert (changed["id"], changed["expect"]) == (listed["id"], expect)
    pasted = {"posting": NURSING_JOB.model_dump(), "expect": {"decision": "skip"}}
    assert api.post("/api/scenarios", pasted).status_code == 201

    exported = api.get("/api/scenarios/export").content
    assert api.post(f"/api/scenarios/{listed['id']}/retire").json()["scenario"]["retired"]
    assert api.get("/api/scenarios").json()["suite"]["development"] == 1
    assert api.post("/api/scenarios/import", exported + b"{").status_code == 400
    assert api.post("/api/scenarios/import", exported).json()["suite"]["development"] == 2
