from uuid import uuid4

import pytest

from hermes_resume.engine.values.posting import MAX_POSTING_LENGTH
from hermes_resume.jobs.models import JobPosting

SCOPES = ["ingest", "review", "operate"]
ID = uuid4()
ROUTES = [
    ("get", "/api/job-descriptions", "review"),
    ("get", "/api/job-descriptions/next", "review"),
    ("get", "/api/job-descriptions/latest", "review"),
    ("post", "/api/job-descriptions/run-waiting", "review"),
    ("get", "/api/job-descriptions/{posting_id}", "review"),
    ("patch", "/api/job-descriptions/{posting_id}", "review"),
    ("delete", "/api/job-descriptions/{posting_id}", "operate"),
    ("patch", "/api/job-descriptions/{posting_id}/use", "review"),
    ("get", "/api/settings", "review"),
    ("patch", "/api/settings", "operate"),
    ("post", "/api/generated-resumes", "review"),
    ("get", "/api/generated-resumes/{pushed_id}", "review"),
    ("post", "/api/workflow-logs", "ingest"),
    ("post", "/api/workflow-logs/event", "ingest"),
    ("get", "/api/feedback/pending", "review"),
    ("patch", "/api/feedback/{remark_id}/review", "review"),
    ("get", "/api/runs", "review"),
    ("get", "/api/inputs", "review"),
    ("post", "/api/inputs/edits", "operate"),
    ("get", "/api/inputs/unconfirmed", "review"),
    ("post", "/api/inputs/confirm", "operate"),
    ("get", "/api/revisions", "review"),
    ("get", "/api/revisions/{number}", "review"),
    ("get", "/api/insights", "review"),
    ("get", "/api/insights/experiments", "review"),
    ("get", "/api/proposals", "review"),
    ("get", "/api/proposals/{proposal_id}", "review"),
    ("get", "/api/proposals/{proposal_id}/cases", "review"),
    ("post", "/api/proposals/{proposal_id}/evaluate", "operate"),
    ("post", "/api/proposals/{proposal_id}/final-test", "operate"),
    ("get", "/api/scenarios", "review"),
    ("post", "/api/scenarios", "operate"),
    ("get", "/api/scenarios/export", "operate"),
    ("post", "/api/scenarios/import", "operate"),
    ("post", "/api/scenarios/{scenario_id}/retire", "operate"),
    ("post", "/api/scenarios/{scenario_id}/restore", "operate"),
    ("post", "/api/job-descriptions", "ingest"),
    ("post", "/api/job-descriptions/{posting_id}/runs", "review"),
    ("get", "/api/runs/{run_id}", "review"),
    ("get", "/api/runs/{run_id}/resume.pdf", "review"),
    *(("get", f"/api/runs/{{run_id}}/resume.{kind}", "review") for kind in ("docx", "md", "txt", "json")),
    *(("get", f"/api/runs/{{run_id}}/letter{ending}", "review") for ending in ("", ".pdf", ".docx", ".txt")),
    ("post", "/api/runs/{run_id}/letter", "review"),
    ("get", "/api/tracker.csv", "review"),
    ("post", "/api/runs/{run_id}/wording", "review"),
    ("post", "/api/feedback", "review"),
    ("post", "/api/proposals/{proposal_id}/approve", "operate"),
    ("post", "/api/proposals/{proposal_id}/reject", "operate"),
    ("post", "/api/revisions/{number}/revert", "operate"),
    ("get", "/api/revisions/{number}/verification", "review"),
    ("get", "/api/lessons", "review"),
    ("post", "/api/follow-ups", "operate"),
    ("get", "/api/proposers", "review"),
    ("get", "/api/playbook", "review"),
    ("get", "/api/playbook/playbook.yaml", "review"),
    ("get", "/api/playbook/SKILL.md", "review"),
    ("post", "/api/playbook/imports", "operate"),
    ("post", "/api/job-links", "ingest"),
    ("post", "/api/job-files", "ingest"),
    ("get", "/api/boards", "operate"),
    ("post", "/api/boards", "operate"),
    ("patch", "/api/boards/{board_id}", "operate"),
    ("delete", "/api/boards/{board_id}", "operate"),
    ("post", "/api/boards/{board_id}/check", "operate"),
    ("get", "/api/status", "review"),
    ("post", "/api/sweeps", "operate"),
    ("post", "/api/sweeps/schedule", "operate"),
    ("post", "/api/questions/{question_id}/dismiss", "operate"),
]


def refusal(reply):
    assert reply.json()["success"] is False
    assert reply.json()["message"]
    return reply.status_code


def test_the_routes_checked_here_are_all_that_the_schema_lists(client):
    paths = client.get("/api/openapi.json").json()["paths"]

    assert {(method, path) for path in paths for method in paths[path]} == {route[:2] for route in ROUTES}


@pytest.mark.parametrize(("method", "path", "needed"), ROUTES)
def test_a_route_needs_a_key_of_its_scope(client, api_for, method, path, needed):
    path = path.format(
        pushed_id=ID,
        remark_id=ID,
        posting_id=ID,
        board_id=ID,
        run_id=ID,
        proposal_id=ID,
        scenario_id=ID,
        question_id=ID,
        number=1,
    )

    assert refusal(getattr(client, method)(path)) == 401
    assert refusal(getattr(client, method)(path, headers={"Authorization": "Bearer hr_made_up"})) == 401
    for scope in SCOPES:
        reply = getattr(api_for(scope), method)(path)
        if SCOPES.index(scope) < SCOPES.index(needed):
            assert refusal(reply) == 403
        else:
            assert reply.status_code in (200, 202) or refusal(reply) in (400, 404)


def test_another_candidates_runs_do_not_exist(outsider, run_posting):
    run = run_posting()

    replies = [
        outsider.get(f"/api/runs/{run.id}"),
        outsider.get(f"/api/runs/{run.id}/resume.pdf"),
        outsider.post(f"/api/job-descriptions/{run.posting_id}/runs"),
        outsider.post("/api/feedback", {"generated_resume_id": run.id, "comment": "Hello."}),
    ]

    assert [refusal(reply) for reply in replies] == [404] * 4


@pytest.mark.parametrize("path", ["", "runs/7", "job-descriptions/", f"revisions/{'9' * 30}/revert"])
def test_unknown_routes_and_malformed_ids_are_404(api, path):
    assert refusal(api.post(f"/api/{path}", {"reason": "Why not."})) == 404


def test_a_wrong_method_is_told_the_right_one(api):
    reply = api.delete(f"/api/runs/{ID}")

    assert (refusal(reply), reply["Allow"]) == (405, "GET")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("", "body"),
        ('{"job_description": ', "JSON"),
        (b"\xff{", "JSON"),
        pytest.param("[" * 100_000, "JSON", id="deep"),
        ("[]", "body"),
        ("null", "body"),
        ({"title": "Engineer"}, "job_description"),
        ({"job_description": " \n"}, "no text"),
        ({"job_description": "Python", "title": ["Engineer"]}, "title"),
        ({"job_description": "x" * (MAX_POSTING_LENGTH + 1)}, str(MAX_POSTING_LENGTH)),
    ],
)
def test_an_invalid_posting_is_400_and_names_the_cause(api, body, named):
    reply = api.post("/api/job-descriptions", body)

    assert refusal(reply) == 400
    assert named in reply.json()["message"]
    assert not JobPosting.objects.exists()


def test_a_huge_body_is_413(api, settings):
    assert refusal(api.post("/api/job-descriptions", "x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1))) == 413
