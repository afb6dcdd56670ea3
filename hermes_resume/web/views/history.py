from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from feedback.models import Feedback
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms.base import ReasonForm
from hermes_resume.web.pages import form_page, posted, refusals_on
from hermes_resume.web.paging import page_of
from pool.changes import describe
from pool.revisions import revert


@require_GET
def history(request: Request, slug: str) -> HttpResponse:
    revisions = candidate_for(request, slug).revisions.defer("inputs_json", "edits_json").order_by("-number")
    return render(request, "history/list.html", {"page": page_of(request, revisions)})


def revision(request: Request, slug: str, number: int) -> HttpResponse:
    """Shows a revision; a POST reverts it."""
    candidate = candidate_for(request, slug, operator=request.method == "POST")
    shown = get_object_or_404(candidate.revisions, number=number)
    form = ReasonForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data["reason"] or f"Revert revision {number}"
            undoing = revert(shown, author=person(request).username, reason=reason)
            messages.success(request, f"Revision {undoing.number} undoes revision {number}.")
            return redirect("revision", slug, undoing.number)
    return form_page(
        request,
        "history/revision.html",
        form,
        revision=shown,
        changes=describe(shown.edits, shown.parent.inputs) if shown.parent else (),
        reverted_by=shown.reverted_by.order_by("-number").first(),
        remarks=Feedback.objects.filter(pk__in=shown.feedback_ids).select_related("run__posting"),
    )
