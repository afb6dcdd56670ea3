import pytest
from django.contrib.auth.models import User
from django.db import connection

from hermes_resume.api import runs
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from hermes_resume.runs.sign_off import accept
from tests.conftest import BACKEND_JOB, NURSING_JOB


def test_a_posting_becomes_a_report_and_a_pdf(api, api_for, finish_runs):
    created = api_for("ingest").post("/api/job-descriptions", {**BACKEND_JOB.model_dump(), "scraped_by": "mine"})
    posting, run = created.json()["job_description"], created.json()["run"]
    assert (created.status_code, created.json()["success"], run["status"]) == (201, True, "queued")
    assert (posting["company_name"], posting["is_used"]) == ("Marrow Logistics", False)
    assert api.get(f"/api/runs/{run['id']}/resume.pdf").status_code == 409

    finish_runs()

    assert api.get(f"/api/runs/{run['id']}").json()["run"] == {
        "id": run["id"],
        "job_description_id": posting["id"],
        "status": "ready",
        "revision": 1,
        "report": Run.objects.get().report.model_dump(mode="json"),
        "replaced_by": None,
        "fit_to_send": False,
        "out_of_date": False,
        "out_of_date_reasons": [],
    }
    accept(Run.objects.get(), User.objects.create_user("ana"))
    assert api.get(f"/api/runs/{run['id']}").json()["run"]["fit_to_send"] is True
    pdf = api.get(f"/api/runs/{run['id']}/resume.pdf")
    assert pdf.content.startswith(b"%PDF")
    assert (pdf["Content-Type"], pdf["X-Resume-Status"]) == ("application/pdf", "ready")
    assert pdf["Content-Disposition"] == 'attachment; filename="Noor-Vance-Resume-Marrow-Logistics.pdf"'


def test_a_duplicate_points_at_the_first(api):
    first = api.post("/api/job-descriptions", BACKEND_JOB.model_dump()).json()["job_description"]["id"]

    again = api.post("/api/job-descriptions", BACKEND_JOB.model_dump())

    assert again.status_code == 409
    assert again.json() == {
        "success": False,
        "message": f"This posting already exists, as {first}.",
        "job_description": {"id": first},
    }


@pytest.mark.parametrize(("body", "force"), [("", False), ({}, False), ({"force": True}, True)])
def test_a_posting_runs_again(api, run_posting, body, force):
    skipped = run_posting(NURSING_JOB)

    reply = api.post(f"/api/job-descriptions/{skipped.posting_id}/runs", body)

    assert reply.status_code == 201
    assert Run.objects.unfinished().get(pk=reply.json()["run"]["id"]).options.force is force


def test_a_skipped_run_says_why_it_has_no_pdf(api, run_posting):
    run = run_posting(NURSING_JOB)

    reply = api.get(f"/api/runs/{run.id}/resume.pdf")

    assert (reply.status_code, reply.json()["message"]) == (404, f"A skipped run has no resume. {run.reason}")


def test_a_held_pdf_is_marked_and_its_name_is_plain(api, run_posting):
    run = run_posting()
    Run.objects.update(status="held")
    JobPosting.objects.update(company_name='../Hale & "Sons"\r\n')

    pdf = api.get(f"/api/runs/{run.id}/resume.pdf")

    assert pdf["X-Resume-Status"] == "held"
    assert pdf["Content-Disposition"] == 'attachment; filename="DRAFT-do-not-send-Noor-Vance-Resume-Hale-Sons.pdf"'


def test_a_database_that_drops_while_the_reply_is_built_gives_503(api, run_posting, monkeypatch):
    def dropping(run):
        with connection.wrap_database_errors:
            raise connection.Database.OperationalError("The server closed the connection.")

    run = run_posting()
    monkeypatch.setattr(runs, "why_out_of_date", dropping)
    monkeypatch.setattr(connection, "errors_occurred", False)

    reply = api.get(f"/api/runs/{run.id}")

    assert (reply.status_code, reply["Retry-After"], reply.json()["success"]) == (503, "10", False)
