import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from tests.conftest import BACKEND_JOB, NURSING_JOB

JOBS = "/api/job-descriptions"
NESTED = {
    "job_url": "https://jobs.example/7",
    "scraped_at": "yesterday",
    "company": {"name": "Marrow Logistics", "size": "51-200"},
    "job": {
        "id": 7,
        "title": "Backend Engineer",
        "company": None,
        "location": "Austin, TX",
        "work_model": "Hybrid",
        "employment_type": "Contract",
        "salary": "$120K/yr - $150K/yr",
        "summary": "We route cold-chain freight.",
        "responsibilities": ["Run our Docker builds"],
        "qualifications": ["3+ years of experience with Python"],
        "is_citizen_only": True,
        "is_clearance_required": True,
        "applicants": 200,
    },
}


def send(api, posting=BACKEND_JOB):
    return api.post(JOBS, posting.model_dump()).json()["job_description"]["id"]


def nested(**changes):
    return {**NESTED, "job": {**NESTED["job"], **changes}}


def test_an_agent_works_through_the_unused_oldest_first(api):
    assert api.get(f"{JOBS}/latest").status_code == 404
    first, second = send(api), send(api, NURSING_JOB)

    unused = api.get(f"{JOBS}/next").json()["job_descriptions"]
    assert [(job["id"], job["job_description"]) for job in unused] == [
        (first, BACKEND_JOB.job_description),
        (second, NURSING_JOB.job_description),
    ]
    assert api.get(f"{JOBS}/next?limit=1").json()["job_descriptions"] == unused[:1]
    assert api.get(f"{JOBS}/latest").json()["job_description"] == unused[1]
    assert api.get(f"{JOBS}/{first}").json()["job_description"] == unused[0]

    assert api.patch(f"{JOBS}/{first}/use").json()["job_description"]["is_used"] is True
    assert [api.patch(f"{JOBS}/{each}/use").status_code for each in (first, second)] == [409, 200]
    none = api.get(f"{JOBS}/next")
    assert (none.status_code, none.json()["success"], none.json()["job_descriptions"]) == (200, False, [])


def test_our_own_resume_uses_a_posting_and_a_skip_does_not(api, finish_runs):
    made, skipped = send(api), send(api, NURSING_JOB)
    finish_runs()

    assert [job["id"] for job in api.get(f"{JOBS}/next").json()["job_descriptions"]] == [skipped]
    assert api.patch(f"{JOBS}/{made}/use").status_code == 409


def test_only_one_of_several_agents_gets_a_posting(transactional_db, api_for):
    agents = [api_for("review") for _ in range(4)]
    path, together = f"{JOBS}/{send(agents[0])}/use", Barrier(len(agents))

    def claim(agent):
        together.wait()
        try:
            return agent.patch(path).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(agents)) as threads:
        assert sorted(threads.map(claim, agents)) == [200, 409, 409, 409]


def test_a_nested_body_reaches_the_reading(api_for, finish_runs):
    ingest = api_for("ingest")
    job = ingest.post(JOBS, NESTED).json()["job_description"]
    finish_runs()
    reading = Run.objects.get().report.reading

    assert (job["company_name"], job["external_job_id"]) == ("Marrow Logistics", "7")
    assert job["source_url"] == NESTED["job_url"]
    assert (reading.workplace, reading.citizenship_required, reading.clearance) == ("hybrid", True, "active")
    assert (reading.min_years, reading.employment_type, reading.pay.low) == (3, "contract", 120_000)
    assert {skill.name for skill in reading.skills} >= {"Python", "Docker"}
    assert ingest.post(JOBS, NESTED).status_code == 409


@pytest.mark.parametrize(
    ("changes", "clearance"),
    [
        ({"is_clearance_required": False}, "none"),
        ({"is_clearance_required": None}, "none"),
        ({"qualifications": ["Ability to obtain a Secret clearance"]}, "obtainable"),
    ],
)
def test_the_clearance_flag_claims_no_more_than_it_says(api, finish_runs, changes, clearance):
    api.post(JOBS, nested(is_citizen_only=False, **changes))
    finish_runs()
    reading = Run.objects.get().report.reading

    assert (reading.clearance, reading.citizenship_required) == (clearance, False)


@pytest.mark.parametrize("body", [{"job": {"title": "Chef"}}, {"job": "Chef"}, nested(qualifications={"must": 1})])
def test_an_invalid_nested_body_is_400(api, body):
    assert api.post(JOBS, body).status_code == 400
    assert not JobPosting.objects.exists()


def test_grouped_qualifications_are_read_and_agents_get_the_body_back(api, finish_runs):
    body = nested(
        qualifications=[{"mustHave": ["4+ years of Python"], "preferredHave": ["Kubernetes"]}, "PostgreSQL"],
        core_skills=[{"skill": "Python", "score": 3}],
        detail_qualifications=[{"mustHave": {"hardSkill": [{"skill": "Python"}]}}],
    )
    job = api.post(JOBS, body).json()["job_description"]["id"]
    replies = [api.get(f"{JOBS}/{which}").json()["job_description"] for which in (job, "latest")]
    replies += api.get(f"{JOBS}/next").json()["job_descriptions"]
    assert [json.loads(reply["job_description"]) for reply in replies] == [body] * 3
    assert api.post(JOBS, {**body, "match_score": 80}).status_code == 409
    finish_runs()
    skills = {skill.name: skill.priority for skill in Run.objects.get().report.reading.skills}
    assert (skills["Python"], skills["PostgreSQL"], skills["Kubernetes"]) == ("required", "required", "preferred")

    pushed = {"company_name": "Marrow", "job_description": json.dumps(body), "latex_content": "\\begin{document}"}
    assert api.post("/api/generated-resumes", pushed).json()["generated_resume"]["latex_content"] == "\\begin{document}"


def test_a_salary_in_parts_is_kept(api):
    api.post(JOBS, nested(salary={"min": 120000, "max": None, "currency": "USD"}))

    assert "Salary: min 120000, currency USD" in JobPosting.objects.get().value.job_description


def test_a_nested_line_of_a_file_keeps_its_id(tmp_path):
    path = tmp_path / "jobs.jsonl"
    path.write_text('{"job": {"id": "a7", "summary": "Cook."}}\n{"job": {"summary": "Bake."}}')

    assert [posting.external_job_id for posting in read_posting_files([path])] == ["a7", "jobs-2"]


def test_postings_can_wait_and_be_run_singly_or_together(api):
    assert api.get("/api/settings").json()["settings"] == {"run_on_arrival": True}
    api.patch("/api/settings", {"run_on_arrival": False})

    reply = api.post(JOBS, BACKEND_JOB.model_dump()).json()
    other = send(api, NURSING_JOB)
    assert (reply["run"], reply["job_description"]["status"], Run.objects.count()) == (None, "waiting", 0)

    assert api.post(f"{JOBS}/{reply['job_description']['id']}/runs").json()["run"]["status"] == "queued"
    assert [job["id"] for job in api.get(f"{JOBS}?status=waiting").json()["job_descriptions"]] == [other]
    assert api.post(f"{JOBS}/run-waiting").json() == {"success": True, "queued": 1, "waiting": 0}
    assert api.post(f"{JOBS}/run-waiting").json()["queued"] == 0
