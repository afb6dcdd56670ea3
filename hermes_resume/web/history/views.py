"""Revisions and their effects, a fact's history, and comparing two runs or two revisions."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from feedback.history.causes import explain_revisions, explain_runs, finished_runs, run_before
from feedback.history.effects import effects_of, jobs_run_since
from feedback.history.fact_history import history_of, outdated_texts, sent_with, unsent_with
from feedback.models import Feedback
from feedback.proposals.saving import save_revert
from hermes_resume.in_progress.reruns import start_rerun
from hermes_resume.web.access import Request, candidate_for, person, run_for
from hermes_resume.web.forms import Form, ReasonForm
from hermes_resume.web.pages import form_page, page_of, posted, refusals_on
from pool.revisions import current_revision

_LATEST_SENT = 5


@require_GET
def history(request: Request, slug: str) -> HttpResponse:
    revisions = candidate_for(request, slug).revisions.defer("inputs_json", "edits_json").order_by("-number")
    revisions = revisions.annotate(unproven=F("proposal__unproven"))
    return render(request, "history/list.html", {"page": page_of(request, revisions)})


def revision(request: Request, slug: str, number: int) -> HttpResponse:
    """Shows a revision; a POST reverts it."""
    candidate = candidate_for(request, slug, operator=request.method == "POST")
    shown = get_object_or_404(candidate.revisions, number=number)
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data["reason"] or f"Undo: {shown.reason}"
            undoing = save_revert(shown, author=person(request).username, reason=reason)
            messages.success(request, f"Revision {undoing.number} undoes revision {number}.")
            return redirect("revision", slug, undoing.number)
    return form_page(
        request,
        "history/revision.html",
        form,
        revision=shown,
        changes=shown.changes,
        undone_by=shown.undone_by,
        remarks=Feedback.objects.filter(pk__in=shown.feedback_ids).select_related("run__posting", "pushed_resume"),
    )


@require_GET
def effects(request: Request, slug: str, number: int) -> HttpResponse:
    """A page of jobs at a time, since each costs replays."""
    candidate = candidate_for(request, slug)
    shown = get_object_or_404(candidate.revisions, number=number)
    page = page_of(request, jobs_run_since(shown))
    context = {"revision": shown, "page": page, "effects": effects_of(shown, page.rows)}
    return render(request, "history/effects.html", context)


@require_GET
def fact(request: Request, slug: str, fact_id: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    past = history_of(candidate, fact_id) if fact_id.isprintable() else None
    if not past or not past.events:
        raise Http404
    inputs = current_revision(candidate).inputs
    outdated = outdated_texts(past, inputs, fact_id)
    # While a correction is only proposed, the resumes to know about are those with today's text.
    listed = past.texts if "all" in request.GET or not outdated else outdated
    sent = sent_with(candidate, fact_id, listed)
    only_sent = "sent" in request.GET
    page = page_of(request, sent if only_sent else unsent_with(candidate, fact_id, listed))
    latest_sent = [] if only_sent or page.has_previous else list(sent[: _LATEST_SENT + 1])
    context = {
        "placed": inputs.find_fact(fact_id),
        "events": past.events[::-1],
        "has_old_versions": listed == outdated,
        "only_sent": only_sent,
        "latest_sent": latest_sent[:_LATEST_SENT],
        "more_were_sent": len(latest_sent) > _LATEST_SENT,
        "page": page,
    }
    return render(request, "history/fact.html", context)


@require_GET
def runs(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    choices = {str(choice.pk): choice for choice in finished_runs(run.posting)}
    # The chooser sends both sides, since a form can't change its own path without a script.
    try:
        new = choices[request.GET["run"]] if "run" in request.GET else run
        old = choices[request.GET["with"]] if "with" in request.GET else run_before(new)
    except KeyError:
        raise Http404 from None
    old = old or next((choice for choice in reversed(choices.values()) if choice != new), None)
    changes = explain_runs(old, new) if old and new.finished_at else None
    context = {"old": old, "new": new, "choices": choices.values(), "changes": changes}
    return render(request, "history/compare_runs.html", context)


class RevisionPairForm(Form):
    def __init__(self, data: dict[str, object], *, newest: int) -> None:
        super().__init__(data)
        for name, label in (("old", "From revision"), ("new", "To revision")):
            self.fields[name] = forms.IntegerField(label=label, min_value=1, max_value=newest)


@require_GET
def revisions(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    newest = current_revision(candidate).number
    form = RevisionPairForm({"old": max(1, newest - 1), "new": newest, **request.GET.dict()}, newest=newest)
    if not form.is_valid():
        return form_page(request, "history/compare_revisions.html", form)
    old, new = (candidate.revisions.get(number=form.cleaned_data[side]) for side in ("old", "new"))
    changes = explain_revisions(old, new)
    return form_page(request, "history/compare_revisions.html", form, old=old, new=new, changes=changes)


@require_http_methods(["GET", "POST"])
def affected(request: Request, slug: str) -> HttpResponse:
    """Shows how far the rerun has got; a POST starts one."""
    candidate = candidate_for(request, slug, operator=True)
    if request.method == "POST":
        start_rerun(candidate)
        return redirect("rerun-affected", slug)
    return render(request, "history/rerun_page.html")
