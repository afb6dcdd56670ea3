from django.contrib import messages
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from feedback.history.effects import effects_of, jobs_run_since
from feedback.history.fact_history import history_of, outdated_texts, sent_with, unsent_with
from feedback.models import Feedback
from feedback.saving import save_revert
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms.base import ReasonForm
from hermes_resume.web.pages import form_page, posted, refusals_on
from hermes_resume.web.paging import page_of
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
            reason = form.cleaned_data["reason"] or f"Revert revision {number}"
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
