"""Selecting something on a run's page, and saying what is wrong with it."""

from collections.abc import Mapping
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from feedback.remarks import give_feedback, give_remark
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.desk import desk_context
from hermes_resume.web.forms.rating import RatingForm
from hermes_resume.web.pages import leave_for, refusals_on
from hermes_resume.web.remarks.base import RemarkForm, Subject
from hermes_resume.web.remarks.catalogue import forms_for


def _subject(request: Request, run_id: UUID, kind: str) -> Subject:
    run = run_for(request, run_id)
    if run.report is None:
        raise Http404
    return Subject(run, run.report, kind, request.GET.get("id", ""))


def _panel(request: Request, subject: Subject, forms: Mapping[str, RemarkForm], status: int = 200) -> HttpResponse:
    context = {"run": subject.run, "report": subject.report, "subject": subject, "forms": forms.values()}
    if request.htmx and not request.htmx.boosted:
        return render(request, "review/subject.html", context, status=status)
    return render(request, "review/desk.html", desk_context(subject.run, subject.report) | context, status=status)


@require_GET
def select(request: Request, run_id: UUID, kind: str) -> HttpResponse:
    subject = _subject(request, run_id, kind)
    return _panel(request, subject, forms_for(subject))


@require_POST
def send(request: Request, run_id: UUID, kind: str, slug: str) -> HttpResponse:
    subject = _subject(request, run_id, kind)
    forms = forms_for(subject, slug, request.POST)
    if slug not in forms:
        raise Http404
    form = forms[slug]
    if form.is_valid():
        with refusals_on(form):
            author = person(request).username
            made = give_remark(
                subject.run, author=author, comment=form.comment(), target=form.target, edits=form.edits()
            )
            return leave_for(request, "proposal", made[0].proposal_id)
    return _panel(request, subject, forms, status=422)


@require_POST
def rate(request: Request, run_id: UUID) -> HttpResponse:
    subject = _subject(request, run_id, "resume")
    form = RatingForm(request.POST)
    if not form.is_valid():
        context = desk_context(subject.run, subject.report) | {"rating_form": form}
        return render(request, "review/desk.html", context, status=422)
    give_feedback(subject.run, author=person(request).username, **form.cleaned_data)
    messages.success(request, "Your remark is saved.")
    return redirect("run", run_id)
