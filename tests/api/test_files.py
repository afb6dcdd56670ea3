import csv
import io

from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import Shelf
from hermes_resume.jobs.tracking import mark_applied, shelve
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.sample_jobs import set_gate


def test_each_format_comes_with_a_name_to_file(api, outsider, run_posting):
    run = run_posting()
    for extension in ("docx", "md", "txt", "json"):
        reply = api.get(f"/api/runs/{run.id}/resume.{extension}")

        assert reply["Content-Disposition"] == f'attachment; filename="Noor-Vance-Resume-Marrow-Logistics.{extension}"'
        assert (b"PK" if extension == "docx" else b"300 depots") in reply.content
        assert outsider.get(f"/api/runs/{run.id}/resume.{extension}").status_code == 404


def test_a_run_with_no_resume_says_why(api, candidate, run_posting):
    skipped, queued = run_posting(NURSING_JOB), submit_posting(candidate, BACKEND_JOB, today=TODAY)
    for run, status in ((skipped, 404), (queued, 409)):
        assert api.get(f"/api/runs/{run.id}/resume.docx").status_code == status
        assert api.post(f"/api/runs/{run.id}/letter").status_code == status


def test_a_letter_is_made_once_by_the_worker_on_request(api, candidate, run_posting, finish_tasks):
    path = f"/api/runs/{run_posting().id}/letter"
    assert api.get(path).json()["status"] == "none"
    assert [api.post(path).status_code for _ in range(2)] == [202, 202]
    assert api.get(f"{path}.pdf").status_code == 409

    finish_tasks()

    assert api.post(path).status_code == 200
    assert candidate.tasks.filter(name__contains="letter").count() == 1
    assert api.get(path).json()["letter"]["status"] == "ready"
    assert api.get(f"{path}.pdf").content.startswith(b"%PDF")
    assert "Noor-Vance-Cover-Letter-Marrow-Logistics.docx" in api.get(f"{path}.docx")["Content-Disposition"]
    assert "Dear Hiring Manager,\n\nI am applying" in api.get(f"{path}.txt").text


def test_a_held_runs_files_are_drafts(api, candidate, run_posting, finish_tasks):
    set_gate(candidate, min_lines=20)
    path = f"/api/runs/{run_posting().id}"
    api.post(f"{path}/letter")
    finish_tasks()

    for reply in (api.get(f"{path}/resume.txt"), api.get(f"{path}/letter.txt")):
        assert reply.text.startswith("DRAFT")
        assert 'filename="DRAFT-do-not-send-' in reply["Content-Disposition"]


def tracker(api, query=""):
    reply = api.get(f"/api/tracker.csv{query}")
    assert reply.streaming
    text = reply.getvalue().decode()
    assert text.startswith("\ufeffCompany,")
    return list(csv.DictReader(io.StringIO(text[1:])))


def test_the_tracker_follows_the_filter_and_holds_no_formula(api, outsider, run_posting):
    typed = {"company_name": "=1+1", "title": "@Backend Engineer;+2", "location": "-Malmö, Sweden"}
    run = run_posting(BACKEND_JOB.model_copy(update=typed))
    run_posting(NURSING_JOB)
    mark_applied(run.posting, None, on=TODAY, today=TODAY, author="oli")

    (row,) = tracker(api, "?stage=applied")

    assert (row["Company"], row["Title"], row["Location"]) == ("'=1+1", "'@Backend Engineer;'+2", "'-Malmö, Sweden")
    assert (row["Stage"], row["Applied"], row["Offer"]) == ("Applied", "2026-03-09", "")
    assert (len(tracker(api)), len(tracker(outsider))) == (2, 0)
    assert api.get("/api/tracker.csv?status=lost").status_code == 400


def test_the_tracker_keeps_archived_applications_unless_a_shelf_is_named(api, run_posting):
    applied, dropped = run_posting().posting, run_posting(NURSING_JOB).posting
    mark_applied(applied, None, on=TODAY, today=TODAY, author="oli")
    for job in (applied, dropped):
        shelve(job, Shelf.ARCHIVED)
    for query in ("", "?shelf=tracked"):
        assert [(row["Job id"], row["Archived"]) for row in tracker(api, query)] == [(str(applied.pk), "Yes")]
    assert (len(tracker(api, "?shelf=active")), len(tracker(api, "?shelf=archived"))) == (0, 2)
