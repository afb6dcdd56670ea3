"""A candidate's jobs: the list, its live status, running or acting on several at once, and the tracker file."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from feedback.reviews.bulk import Action, Refusal, act_on_all, act_on_waiting
from hermes_resume.engine.posting.markup import plain_lines
from hermes_resume.jobs.intake import first_run, run_waiting, waiting_jobs
from hermes_resume.jobs.listing import TRACKED, find_jobs, job_rows
from hermes_resume.jobs.models import JobPosting, Shelf
from hermes_resume.jobs.spreadsheet import tracker_response
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import out_of_date_among
from hermes_resume.web.access import Request, candidate_for, job_for, person
from hermes_resume.web.jobs.forms import BulkForm, JobFilterForm, ShownJobsForm
from hermes_resume.web.pages import form_page, page_of
from pool.errors import ConflictError, UserError


@require_GET
def jobs(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    form = JobFilterForm(request.GET)
    found = find_jobs(candidate, **form.cleaned_data) if form.is_valid() else JobPosting.objects.none()
    drawn_at = timezone.now()
    page = page_of(request, found)
    archived = request.GET.get("shelf") == Shelf.ARCHIVED
    filtered = bool({"search", "status", "review", "stage"} & set(form.changed_data))
    archive_matches = (
        filtered
        and not archived
        and form.is_valid()
        and find_jobs(candidate, **{**form.cleaned_data, "shelf": Shelf.ARCHIVED}).exists()
    )
    return form_page(
        request,
        "jobs/list.html",
        form,
        page=page,
        some_wait=waiting_jobs(candidate).exists(),
        archived=archived,
        filtered=filtered,
        archive_matches=archive_matches,
        watch=_watch(page.rows, drawn_at, arrivals=False),
    )


@require_GET
def live(request: Request, slug: str) -> HttpResponse:
    """News of the rows on show. Rows never come, go or move, and no control in them is replaced."""
    candidate = candidate_for(request, slug)
    form = ShownJobsForm(request.GET)
    if not form.is_valid():
        raise UserError("This list can't be kept up to date. Reload the page.")
    shown = [job for job in job_rows().filter(pk__in=form.cleaned_data["job"]) if job.candidate_id == candidate.id]
    arrivals = candidate.postings.filter(created_at__gt=form.cleaned_data["since"]).exists()
    watch = _watch(shown, form.cleaned_data["since"], arrivals=arrivals)
    if watch["seen"] == form.cleaned_data["seen"]:
        return HttpResponse(status=204)
    return render(request, "jobs/live.html", {"shown": shown, "watch": watch, "arrivals": arrivals})


def _watch(shown: Sequence[JobPosting], since: datetime, *, arrivals: bool) -> dict[str, Any]:
    states = sorted((job.id, job.latest_run_id, job.status, job.review, job.stage) for job in shown)
    out_of_date = out_of_date_among(shown)
    seen = hashlib.sha256(repr((states, sorted(out_of_date), arrivals)).encode()).hexdigest()[:16]
    return {
        "seen": seen,
        "out_of_date": out_of_date,
        "query": urlencode({"job": [job.id for job in shown], "since": since.isoformat(), "seen": seen}, doseq=True),
        "working": any(job.status in (Run.Status.QUEUED, Run.Status.RUNNING) for job in shown),
    }


@require_GET
def job(request: Request, slug: str, posting_id: UUID) -> HttpResponse:
    """A job's lasting address, which leads to its newest run once it has one."""
    posting = job_for(request, slug, posting_id)
    if posting.latest_run_id:
        return redirect("run", posting.latest_run_id)
    lines = plain_lines(posting.value.job_description)
    return render(request, "jobs/waiting.html", {"posting": posting, "lines": list(lines)})


@require_POST
def run_one(request: Request, slug: str, posting_id: UUID) -> HttpResponse:
    posting = job_for(request, slug, posting_id)
    # If someone else was first, their run is the one to see.
    with suppress(ConflictError):
        first_run(posting, today=timezone.localdate())
    return redirect("job", slug, posting_id)


@require_POST
def run_all(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    queued = run_waiting(candidate, today=timezone.localdate())
    more = " More are waiting: run them the same way." if waiting_jobs(candidate).exists() else ""
    messages.success(request, f"Queued: {queued} job{pluralize(queued)}.{more}")
    return redirect("jobs", slug)


@require_POST
def bulk(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    form = BulkForm(request.POST)
    if form.is_valid():
        ticked = Run.objects.filter(pk__in=form.cleaned_data["run"], posting__in=form.cleaned_data["job"])
        runs = list(ticked.filter(posting__candidate=candidate).select_related("posting").defer("report_json"))
        action = Action(form.cleaned_data["action"])
        waiting = list(
            candidate.postings.filter(pk__in=set(form.cleaned_data["job"]) & set(form.cleaned_data["waiting"]))
        )
        today = timezone.localdate()
        refusals = act_on_all(action, runs, person(request), today=today) + act_on_waiting(action, waiting, today=today)
        _tell(request, action, len(runs) + len(waiting), refusals)
    for errors in form.errors.values():
        messages.warning(request, str(errors[0]))
    return redirect(reverse("jobs", args=[slug], query=request.GET))


def _tell(request: Request, action: Action, ticked: int, refusals: list[Refusal]) -> None:
    if done := ticked - len(refusals):
        messages.success(request, f"{action.label}: {done} job{pluralize(done)}.")
    for reason in dict.fromkeys(refusal.reason for refusal in refusals):
        titles = (refusal.posting.title or "Untitled job" for refusal in refusals if refusal.reason == reason)
        messages.warning(request, f"Left unchanged: {'; '.join(titles)}. {reason}")


@require_GET
def tracker(request: Request, slug: str) -> StreamingHttpResponse:
    candidate = candidate_for(request, slug)
    form = JobFilterForm(request.GET)
    if not form.is_valid():
        raise UserError("These filters can't be read. Choose them again on the list of jobs.")
    filters = {**form.cleaned_data, "shelf": form.cleaned_data["shelf"] or TRACKED}
    return tracker_response(candidate, find_jobs(candidate, **filters))
