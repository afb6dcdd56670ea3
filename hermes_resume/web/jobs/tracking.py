"""Recording an application and the steps after it. Each view is reached from a run's page, and returns to it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from hermes_resume.jobs import tracking
from hermes_resume.jobs.models import Shelf, Stage
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.jobs.forms import NO_RESUME, ApplicationForm, StepForm, removed_step_key
from hermes_resume.web.pages import form_page, posted, refusals_on


def mark_applied(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    form = ApplicationForm(posted(request), run)
    if form.is_valid():
        with refusals_on(form):
            author = person(request).username
            tracking.mark_applied(run.posting, **form.cleaned_data, today=timezone.localdate(), author=author)
            return _back_to(run.id)
    return form_page(request, "jobs/form.html", form, run=run, heading="Mark as applied", button="Mark as applied")


def add_step(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    form = StepForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            author = person(request).username
            tracking.add_step(run.posting, **form.cleaned_data, today=timezone.localdate(), author=author)
            return _back_to(run.id)
    return form_page(request, "jobs/form.html", form, run=run, heading="Add a step", button="Add")


def correct_step(request: Request, run_id: UUID, step_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    step = get_object_or_404(run.posting.steps, pk=step_id)
    is_application = step.stage == Stage.APPLIED
    form = (
        ApplicationForm(posted(request), run, on=step.on, note=step.note)
        if is_application
        else StepForm(posted(request), initial={"stage": step.stage, "on": step.on, "note": step.note})
    )
    if form.is_valid():
        with refusals_on(form):
            correct = tracking.correct_application if is_application else tracking.correct_step
            correct(step, **form.cleaned_data, today=timezone.localdate())
            return _back_to(run.id)
    return form_page(request, "jobs/form.html", form, run=run, step=step, heading="Correct this step", button="Save")


@require_POST
def remove_step(request: Request, run_id: UUID, step_id: UUID) -> HttpResponse:
    posting = run_for(request, run_id).posting
    step = get_object_or_404(posting.steps, pk=step_id)
    tracking.remove_step(step)
    # Undo sends the step's form again, and so meets the same checks. The next page takes it out of the session.
    fields = {"stage": step.stage, "on": step.on.isoformat(), "note": step.note}
    if step.stage == Stage.APPLIED:
        fields["sent"] = str(posting.sent_run_id or NO_RESUME)
        # A run's form always offers that run's own resume, however old.
        action = reverse("mark-applied", args=[posting.sent_run_id or run_id])
    else:
        action = reverse("add-step", args=[run_id])
    request.session[removed_step_key(run_id)] = {"label": step.get_stage_display(), "action": action, "fields": fields}
    return _back_to(run_id)


@require_POST
def shelve(request: Request, run_id: UUID, shelf: Shelf) -> HttpResponse:
    tracking.shelve(run_for(request, run_id).posting, shelf)
    return _back_to(run_id)


def _back_to(run_id: UUID) -> HttpResponse:
    return redirect(reverse("run", args=[run_id], query={"show": "tracking"}, fragment="tracking"))
