from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from feedback import proposals
from feedback.models import Feedback, Proposal
from hermes_resume.web.access import Request, candidate_for, person, proposal_for
from hermes_resume.web.forms.base import ReasonForm
from hermes_resume.web.pages import form_page, refusals_on
from hermes_resume.web.paging import page_of
from pool.changes import describe


@require_GET
def inbox(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    decided = "decided" in request.GET
    listed = candidate.proposals.order_by("-created_at")
    listed = (
        listed.exclude(status=Proposal.Status.PENDING) if decided else listed.filter(status=Proposal.Status.PENDING)
    )
    return render(request, "proposals/inbox.html", {"page": page_of(request, listed), "decided": decided})


@require_GET
def show(request: Request, proposal_id: UUID) -> HttpResponse:
    return _page(request, proposal_for(request, proposal_id), ReasonForm())


@require_POST
def approve(request: Request, proposal_id: UUID) -> HttpResponse:
    proposal = proposal_for(request, proposal_id, operator=True)
    form = ReasonForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            revision = proposals.approve(proposal, author=person(request).username, **form.cleaned_data)
            messages.success(request, f"Approved as revision {revision.number}. New runs will use it.")
            return redirect("proposal", proposal.id)
    return _page(request, proposal, form)


@require_POST
def reject(request: Request, proposal_id: UUID) -> HttpResponse:
    proposal = proposal_for(request, proposal_id, operator=True)
    form = ReasonForm(request.POST)
    if form.is_valid():
        with refusals_on(form):
            proposals.reject(proposal, author=person(request).username, **form.cleaned_data)
            messages.info(request, "Rejected. Nothing changed.")
            return redirect("proposal", proposal.id)
    return _page(request, proposal, form)


def _page(request: Request, proposal: Proposal, form: ReasonForm) -> HttpResponse:
    return form_page(
        request,
        "proposals/proposal.html",
        form,
        proposal=proposal,
        changes=describe(proposal.edits, proposal.base.inputs),
        stale=proposals.why_stale(proposal) if proposal.status == Proposal.Status.PENDING else None,
        remarks=Feedback.objects.filter(proposal=proposal).select_related("run__posting"),
    )
