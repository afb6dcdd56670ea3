from django.test import Client

from tests.following import SKIP_EVERYTHING, applied, new_jobs, review, teach


def test_a_follow_up_is_asked_for_and_read(api, candidate, finish_runs, finish_tasks):
    applied(candidate, SKIP_EVERYTHING, proposer="search")
    teach(candidate, {"kind": "avoid_fact", "fact": "queries"})
    assert api.get("/api/revisions/1/verification").json()["verification"] is None
    assert api.get("/api/revisions/2/verification").json()["verification"]["outcome"] == "waiting"
    review(new_jobs(candidate, 20)[:3])
    finish_runs()

    assert api.post("/api/follow-ups").status_code == 202
    finish_tasks()

    found = api.get("/api/revisions/2/verification").json()["verification"]
    assert (found["outcome"], len(found["cases"]), found["revert_proposal"]["status"]) == ("harmed", 20, "pending")
    (lesson,) = api.get("/api/lessons").json()["lessons"]
    assert (lesson["lesson"]["fact"], lesson["measure"]["outcome"]) == ("queries", "not_measured")
    records = api.get("/api/proposers").json()["proposers"]
    assert [(record["name"], record["accepted"]) for record in records] == [("search", 1), ("verification", 0)]


def test_a_playbook_moves_between_candidates_as_yaml_or_json(api, outsider, candidate):
    teach(candidate, {"kind": "avoid_phrase", "text": "synergy"}, {"kind": "avoid_fact", "fact": "queries"})
    shown = api.get("/api/playbook").json()
    file = api.get("/api/playbook/playbook.yaml").content

    reply = Client.post(outsider, "/api/playbook/imports", file, content_type="application/yaml")

    assert (reply.status_code, [proposal["kind"] for proposal in reply.json()["proposals"]]) == (201, ["tuning"])
    assert "already waiting" in outsider.post("/api/playbook/imports", shown["playbook"]).json()["message"]
    assert [item["why"] for item in shown["left_out"]] == ["It names a fact."]
    assert (shown["playbook"]["settings"], reply.json()["left_out"]) == ({}, [])
    assert "synergy" in api.get("/api/playbook/SKILL.md").text
