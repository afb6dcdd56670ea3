"""Starting and scheduling the sweep, and dismissing its questions."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from feedback.sweep.questions import dismiss
from feedback.sweep.status import status_of
from feedback.sweep.sweeping import MOST_HOURS, queue_sweep, schedule_sweeps
from hermes_resume.web.access import Request, candidate_for, person, question_for
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import form_page


class ScheduleForm(Form):
    hours = forms.IntegerField(label="Hours between sweeps", min_value=1, max_value=MOST_HOURS, initial=24)


@require_GET
def show(request: Request, slug: str) -> HttpResponse:
    candidate_for(request, slug)
    return _page(request)


@require_POST
def start(request: Request, slug: str) -> HttpResponse:
    queue_sweep(candidate_for(request, slug, operator=True))
    return redirect("sweep", slug)


@require_POST
def schedule(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        return _page(request, form)
    paused = "pause" in request.POST
    schedule_sweeps(candidate, hours=form.cleaned_data["hours"], paused=paused, now=timezone.now())
    messages.success(request, "The schedule is paused." if paused else "The schedule is set.")
    return redirect("sweep", slug)


@require_POST
def dismiss_question(request: Request, slug: str, question_id: UUID) -> HttpResponse:
    dismiss(question_for(request, slug, question_id), author=person(request).username)
    messages.info(request, "Dismissed. It comes back only if twice as much points to it.")
    return redirect("inbox", slug)


def _page(request: Request, form: ScheduleForm | None = None) -> HttpResponse:
    status = status_of(request.candidate)
    form = form or ScheduleForm(initial={"hours": status.schedule.every_hours} if status.schedule else None)
    return form_page(request, "insights/sweep/page.html", form, status=status, last=status.last_sweep)
