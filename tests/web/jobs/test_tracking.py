import csv
import io
from datetime import timedelta

import lxml.html
import pytest
from django.urls import reverse
from django.utils import timezone

from hermes_resume.jobs import tracking
from hermes_resume.jobs.models import JobPosting, Step
from pool.errors import UserError
from tests.conftest import NURSING_JOB, TODAY
from tests.sample_jobs import edit, job_like, run_again, set_gate


def apply(client, run, **fields):
    return client.post(reverse("mark-applied", args=[run.id]), {"sent": run.id, "on": TODAY, **fields})


def add(client, run, stage, **fields):
    return client.post(reverse("add-step", args=[run.id]), {"stage": stage, "on": TODAY, **fields})


def test_the_pdf_that_was_sent_stays_one_click_away_after_a_rerun(candidate, reviewer, run_posting, finish_runs):
    run = run_posting()
    apply(reviewer, run)
    edit(candidate, op="hide_fact", fact="queries")
    again = run_again(run, finish_runs)
    link = reverse("run-pdf", args=[run.id])
    assert link in reviewer.get(reverse("jobs", args=["noor"])).text
    assert link in reviewer.get(reverse("run", args=[again.id])).text
    assert reviewer.get(link).content == bytes(run.pdf.content) != bytes(again.pdf.content)
    assert not reviewer.get("/").context["page"]

    correct = reverse("correct-step", args=[again.id, Step.objects.get().id])
    assert reviewer.get(correct).context["form"]["sent"].value() == str(run.id)
    reviewer.post(correct, {"sent": again.id, "on": TODAY})
    assert JobPosting.objects.get().sent_run == again


def test_neither_a_held_resume_nor_another_jobs_is_ever_the_one_sent(candidate, reviewer, run_posting):
    set_gate(candidate, min_lines=50)
    held = run_posting()
    assert apply(reviewer, held).status_code == 422
    for sent, refusal in ((held, "held"), (job_like(held, "Other", 50), "another job")):
        with pytest.raises(UserError, match=refusal):
            tracking.mark_applied(held.posting, sent, on=TODAY, today=TODAY, author="oli")
    apply(reviewer, held, sent="none")
    assert JobPosting.objects.values_list("stage", "sent_run").get(pk=held.posting_id) == ("applied", None)


def test_the_stage_follows_steps_as_they_are_added_corrected_and_removed(reviewer, run_posting):
    run = run_posting()
    assert add(reviewer, run, "offer").status_code == 422
    apply(reviewer, run)
    assert "already marked" in apply(reviewer, run).text
    add(reviewer, run, "rejected")
    applied, later = Step.objects.order_by("created_at")
    assert JobPosting.objects.get().stage == "rejected"

    reviewer.post(reverse("correct-step", args=[run.id, later.id]), {"stage": "offer", "on": TODAY, "note": "<b>"})
    assert (JobPosting.objects.get().stage, Step.objects.get(pk=later.pk).note) == ("offer", "<b>")
    assert reviewer.post(reverse("remove-step", args=[run.id, applied.id])).status_code == 400
    assert Step.objects.count() == 2
    for step in (later, applied):
        reviewer.post(reverse("remove-step", args=[run.id, step.id]))
    assert JobPosting.objects.values_list("stage", "sent_run", "pile").get() == ("", None, "resumes")


def test_only_an_interview_is_dated_ahead_and_a_refusal_keeps_the_note(reviewer, run_posting):
    run = run_posting(NURSING_JOB)
    next_week = timezone.localdate() + timedelta(days=7)
    for on in (next_week, "0026-03-09", "soon"):
        refused = apply(reviewer, run, sent="none", on=on, note="Through Priya")
        assert (refused.status_code, "Through Priya" in refused.text) == (422, True)
    apply(reviewer, run, sent="none")
    assert add(reviewer, run, "interview", on=next_week).status_code == 302


def test_no_step_comes_before_the_application(reviewer, run_posting):
    run, day = run_posting(), timedelta(days=1)
    apply(reviewer, run, on=TODAY - day)
    assert "before the application" in add(reviewer, run, "interview", on=TODAY - 2 * day).text
    assert add(reviewer, run, "interview", on=TODAY - day).status_code == 302
    applied, later = (reverse("correct-step", args=[run.id, step.id]) for step in Step.objects.order_by("created_at"))
    assert "before the application" in reviewer.post(later, {"stage": "offer", "on": TODAY - 2 * day}).text
    assert "come after the step" in reviewer.post(applied, {"sent": run.id, "on": TODAY}).text
    assert {step.on for step in Step.objects.all()} == {TODAY - day}


@pytest.mark.parametrize("stage", ["applied", "interview"])
def test_removing_a_step_can_be_undone(reviewer, run_posting, stage):
    run, note = run_posting(), 'Ask for "Priya"\n<b>first</b>'
    apply(reviewer, run, note=note)
    if stage == "interview":
        add(reviewer, run, stage, note=note)
    step = Step.objects.get(stage=stage)
    page = reviewer.post(reverse("remove-step", args=[run.id, step.id]), follow=True)
    assert not Step.objects.filter(stage=stage).exists()
    assert "Priya" not in str(dict(reviewer.session))

    [undo] = lxml.html.fromstring(page.text).xpath("//*[@id='tracking']/form[button='Undo']")
    reviewer.post(undo.action, dict(undo.form_values()))
    assert Step.objects.values_list("on", "note").get(stage=stage) == (TODAY, note)
    assert JobPosting.objects.values_list("stage", "sent_run").get() == (stage, run.id)


def test_an_archived_application_is_in_the_tracker_and_a_search_points_to_it(reviewer, run_posting):
    run, jobs = run_posting(), reverse("jobs", args=["noor"])
    apply(reviewer, run)
    assert not reviewer.get(jobs, {"review": "waiting"}).context["page"]
    for archived in (run, job_like(run, "Other", 50)):
        reviewer.post(reverse("archive", args=[archived.id]))

    [row] = csv.DictReader(io.StringIO(reviewer.get(reverse("jobs-csv", args=["noor"])).getvalue().decode()))
    assert (row["Stage"], row["Review"], row["Archived"]) == ("Applied", "", "Yes")
    assert 'shelf=archived">Show them' in reviewer.get(jobs, {"search": "marrow"}).text
    assert "Show them" not in reviewer.get(jobs, {"search": "fennel"}).text
