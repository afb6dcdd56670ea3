"""Leaving new postings to wait, and running those that do."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.utils import timezone
from django.views.decorators.http import require_POST

from hermes_resume.jobs.intake import first_run, run_waiting, runs_on_arrival, set_run_on_arrival, waiting_jobs
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import form_page, posted
from pool.errors import ConflictError


class IntakeForm(Form):
    arrival = forms.ChoiceField(
        label="When a posting arrives",
        choices=[("run", "Screen it and make a resume at once"), ("wait", "Leave it waiting until someone runs it")],
        widget=forms.RadioSelect,
    )


def intake(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=request.method == "POST")
    form = IntakeForm(posted(request), initial={"arrival": "run" if runs_on_arrival(candidate) else "wait"})
    form.fields["arrival"].disabled = not request.is_operator
    if form.is_valid():
        set_run_on_arrival(candidate, form.cleaned_data["arrival"] == "run")
        messages.success(request, "Saved. This holds for postings that arrive from now on.")
        return redirect("intake", slug)
    return form_page(request, "settings/intake.html", form)


@require_POST
def run_one(request: Request, slug: str, posting_id: UUID) -> HttpResponse:
    posting = get_object_or_404(candidate_for(request, slug).postings, pk=posting_id)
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
