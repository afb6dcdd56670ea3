"""Correcting and deleting a job, and what stays with it when its employer edits it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from feedback.history.causes import CORRECTION, explain_runs
from feedback.history.fact_history import sent_with
from feedback.models import Feedback
from feedback.reviews.teaching import this_job
from hermes_resume.accounts.keys import create_key
from hermes_resume.engine.letter.writing import write_letter
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs import tracking
from hermes_resume.jobs.editing import correct_job, delete_job
from hermes_resume.jobs.intake import set_run_on_arrival, take, take_listed
from hermes_resume.jobs.listing import find_jobs
from hermes_resume.jobs.models import JobPosting, Shelf
from hermes_resume.runs.models import Run, WordingRuling
from pool.errors import ConflictError
from tests.conftest import BACKEND_JOB, TODAY
from tests.sample_jobs import edit
from tests.site import sample_values

JSON = "application/json"
PASTED = Posting(job_description="Job title: Baker\nCompany: Tern Bread\nLocation: Portland, OR\n\nYou bake bread.")
EDITED = BACKEND_JOB.model_copy(update={"job_description": f"{BACKEND_JOB.job_description}\nLunch is free."})


def address(name, job):
    return reverse(name, args=["noor", job.pk])


def api(candidate, scope):
    return Client(headers={"Authorization": f"Bearer {create_key(candidate, scope)}"})


@pytest.fixture
def listed(candidate, finish_runs):
    def listed(posting, **typed):
        taken = take_listed(candidate, "a-page", posting, today=TODAY, typed=typed)
        finish_runs()
        taken.posting.refresh_from_db()
        return taken

    return listed


@pytest.fixture
def waiting(candidate):
    set_run_on_arrival(candidate, False)
    return take(candidate, PASTED, today=TODAY).posting


@pytest.fixture
def applied(listed):
    job = listed(BACKEND_JOB).posting
    tracking.mark_applied(job, job.latest_run, on=TODAY, today=TODAY, author="oli")
    job.refresh_from_db()
    return job


def test_a_waiting_job_is_found_and_recognised_by_what_was_read(candidate, waiting):
    assert list(find_jobs(candidate, search="tern baker portland")) == [waiting]
    labelled = PASTED.model_copy(update={"company_name": "Tern Bread", "title": "Baker"})
    assert take(candidate, labelled, today=TODAY).posting == waiting


def test_a_second_paste_neither_undoes_nor_doubles_a_correction(candidate, waiting):
    assert correct_job(waiting, {"company_name": "Tern Mills"}, today=TODAY) is None
    for again in (PASTED, PASTED.model_copy(update={"company_name": "Tern Mills"})):
        assert take(candidate, again, today=TODAY).posting == waiting
    assert find_jobs(candidate, search="mills").get().status == "waiting"


def test_a_correction_makes_a_new_run_and_keeps_the_tracking(applied, reviewer, finish_runs):
    sent, lesson = applied.sent_run, this_job(applied.value)
    reviewer.post(address("edit-job", applied), {"title": "Registered Nurse", "location": "Leeds, UK"})
    finish_runs()
    job = JobPosting.objects.get()
    assert (job.stage, job.sent_run, job.company_name) == ("applied", sent, "Marrow Logistics")
    reading = job.latest_run.report.reading
    assert (reading.title, reading.posting_key) == ("Registered Nurse", lesson.posting)
    assert Posting.model_validate_json(job.value.model_dump_json()).key == lesson.posting
    assert job.sent_run.pinned_posting.title == "Backend Engineer"
    assert CORRECTION in explain_runs(job.sent_run, job.latest_run)[0].causes
    assert correct_job(job, {"title": "Registered Nurse"}, today=TODAY) is None


def test_an_emptied_employer_is_not_read_again_or_named_in_a_letter(candidate, listed, reviewer, finish_runs):
    text = f"Company: Tern Bread\n{BACKEND_JOB.job_description}"
    job = listed(Posting(title=BACKEND_JOB.title, job_description=text)).posting
    assert job.company_name == "Tern Bread"
    reviewer.post(address("edit-job", job), {"company_name": ""})
    finish_runs()
    job.refresh_from_db()
    run = job.latest_run
    letter = write_letter(run.revision.inputs, run.pinned_posting, run.report, TODAY)
    assert (job.company_name, run.report.reading.company, "Tern" in letter.model_dump_json()) == ("", "", False)
    assert read_posting(Posting.model_validate_json(job.value.model_dump_json())).company == ""
    correct_job(job, {"company_name": "Tern Mills"}, today=TODAY)
    assert read_posting(job.value).company == "Tern Mills"


def test_the_old_text_of_an_applied_job_is_not_listed_as_undone(candidate, applied, listed, operator):
    listed(EDITED)
    assert not find_jobs(candidate, stage="none")
    assert not find_jobs(candidate, review="waiting")
    tracker = operator.get(reverse("jobs-csv", args=["noor"])).getvalue().decode()
    assert ("Old text" in tracker, "To review" in tracker) == (True, False)


def test_a_correction_that_doubles_another_job_is_refused(candidate, waiting, operator):
    other = take(candidate, PASTED.model_copy(update={"location": "Salem, OR"}), today=TODAY).posting
    reply = operator.post(address("edit-job", waiting), {"location": "Salem, OR"})
    assert (reply.status_code, address("job", other) in reply.text) == (422, True)
    assert not JobPosting.objects.get(pk=waiting.pk).corrections


@pytest.mark.parametrize("link", ["javascript:alert(1)", "data:text/html,x", "//jobs.test/1", "https://", "http://["])
def test_only_a_web_address_becomes_a_link(candidate, operator, link):
    set_run_on_arrival(candidate, False)
    job = take(candidate, PASTED.model_copy(update={"source_url": link}), today=TODAY).posting
    for path in ("/c/noor/jobs", address("job", job)):
        assert "Open the posting" not in operator.get(path).text
    assert operator.post(address("edit-job", job), {"source_url": link}).status_code == 422


def test_the_application_follows_an_employers_edit_and_back(candidate, applied, listed, operator):
    sent = applied.sent_run
    tracking.shelve(applied, Shelf.ARCHIVED)
    new = listed(EDITED).posting
    assert (new.stage, new.sent_run, new.shelf, new.pile) == ("applied", sent, "archived", "")
    assert new.latest_run.report.reading.posting_key == BACKEND_JOB.key
    assert Run.objects.get(pk=sent.pk).was_sent
    fact = next(fact for line in sent.report.lines for fact in line.facts)
    assert list(sent_with(candidate, fact.id, [fact.text])) == [sent]

    step = new.steps.get()
    typed = {"sent": sent.pk, "on": TODAY, "note": "By mail"}
    assert operator.post(reverse("correct-step", args=[new.latest_run_id, step.pk]), typed).status_code == 302
    with pytest.raises(ConflictError, match="newer text"):
        tracking.mark_applied(applied, None, on=TODAY, today=TODAY, author="oli")

    back = listed(BACKEND_JOB).posting
    assert (back, back.sent_run, back.steps.get().note) == (applied, sent, "By mail")


def test_a_typed_company_is_a_correction_and_outlasts_the_employers_edits(candidate, listed):
    set_run_on_arrival(candidate, False)
    first = listed(BACKEND_JOB).posting
    for taken in (listed(BACKEND_JOB, company_name="Marrow Freight"), listed(BACKEND_JOB)):
        assert (taken.posting, taken.changed, taken.posting.company_name) == (first, False, "Marrow Freight")
    assert listed(EDITED).posting.company_name == "Marrow Freight"
    assert listed(EDITED.model_copy(update={"company_name": "Fennel"})).posting.company_name == "Fennel"


def test_deleting_says_what_goes_and_takes_every_text(applied, listed, operator, reviewer):
    new = listed(EDITED).posting
    with pytest.raises(ConflictError, match="newer text"):
        delete_job(JobPosting.objects.get(pk=applied.pk))
    asked = operator.get(address("delete-job", new)).text
    assert all(words in asked for words in ("1 earlier text", "2 resumes", "the PDF that was sent", "1 step"))
    assert reviewer.post(address("delete-job", new)).status_code == 403
    operator.post(address("delete-job", new))
    assert not JobPosting.objects.exists()
    assert listed(EDITED).is_new


def test_what_was_learned_from_a_deleted_job_stays(candidate, run_posting, operator):
    sample_values(candidate, run_posting)
    run = Run.objects.filter(status="ready").first()
    WordingRuling.objects.create(candidate=candidate, subject="summary", text="No.", accepted=False, run=run)
    Feedback.objects.create(candidate=candidate, run=run, author="oli", comment="Too long")
    edit(candidate, op="set_policy", field="gate.acceptances", value=2)
    kept = [candidate.revisions, candidate.proposals, candidate.remarks, candidate.scenarios, candidate.wording_rulings]
    before = [rows.count() for rows in kept]
    client = api(candidate, "operate")
    for job in candidate.postings.all():
        assert api(candidate, "review").delete(f"/api/job-descriptions/{job.pk}").status_code == 403
        assert client.delete(f"/api/job-descriptions/{job.pk}").json() == {"success": True}
    assert ([rows.count() for rows in kept], Run.objects.count()) == (before, 0)
    assert all(before)

    pages = [(name, "noor") for name in ("inbox", "history", "scenarios", "export-all")]
    pages += [("revision", "noor", revision.number) for revision in candidate.revisions.all()]
    pages += [("proposal", proposal.pk) for proposal in candidate.proposals.all()]
    pages += [("scenario", scenario.pk) for scenario in candidate.scenarios.all()]
    pages += [("close-remark", candidate.remarks.get(comment="Too long").pk)]
    for name, *arguments in pages:
        assert operator.get(reverse(name, args=arguments)).status_code == 200, name
    assert "a job that was deleted" in operator.get(reverse("inbox", args=["noor"])).text
    assert client.get("/api/feedback/pending").json()["feedback"][-1]["generated_resume_id"] is None


def test_the_api_corrects_only_what_is_sent(candidate, waiting):
    client, path = api(candidate, "review"), f"/api/job-descriptions/{waiting.pk}"
    job = client.patch(path, {"source_url": "https://jobs.test/1"}, JSON).json()["job_description"]
    assert (job["source_url"], job["company_name"]) == ("https://jobs.test/1", "Tern Bread")
    assert client.patch(path, {"job_description": "Other."}, JSON).status_code == 400


def test_the_upgrade_reads_stored_jobs_and_moves_applications(candidate, applied, listed, waiting):
    new = take(candidate, EDITED, today=TODAY).posting
    JobPosting.objects.filter(pk=applied.pk).update(replaced_by=new)
    JobPosting.objects.update(title="", company_name="", location="", read_fingerprint="", search_text="")
    migration = import_module("hermes_resume.runs.migrations.0008_read_stored_jobs")
    migration.read_stored_jobs(apps, None)
    migration.move_applications(apps, None)
    assert list(find_jobs(candidate, search="tern portland")) == [waiting]
    moved = find_jobs(candidate, stage="applied").get()
    assert (moved, moved.sent_run, moved.steps.count()) == (new, applied.sent_run, 1)
