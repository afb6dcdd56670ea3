"""The inbox, closing a remark, and approving or rejecting a proposal."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from feedback.evaluation.development import sentences_of
from feedback.models import Feedback, Proposal
from feedback.proposals import deciding
from feedback.proposals.inbox import close_remark, pending_proposals, remarks_without_edit
from feedback.proposals.proposing import why_stale
from feedback.sweep.questions import open_questions
from hermes_resume.web.access import Request, candidate_for, person, proposal_for, remark_for
from hermes_resume.web.forms import Form, LineField, ReasonForm
from hermes_resume.web.pages import ListPage, form_page, page_of, posted, refusals_on
from hermes_resume.web.proposals.evaluation import evaluation_context
from pool.changes import describe

_EVIDENCE_SHOWN = 25


class DecisionForm(ReasonForm):
    def __init__(self, proposal: Proposal, data: Any = None) -> None:
        super().__init__(data)
        if proposal.kind == Proposal.Kind.TUNING:
            self.fields["reason"].label = "Reason (needed to approve it, unless the final test confirms a gain)"


class ReplyForm(Form):
    summary = LineField(rows=2, label="Your reply")


@require_GET
def inbox(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    if "decided" in request.GET:
        decided = candidate.proposals.exclude(status=Proposal.Status.PENDING).order_by("-created_at")
        closed = remarks_without_edit(candidate, Feedback.Status.REVIEWED).reverse()
        return _inbox(request, decided, closed, decided=True)
    return _inbox(request, pending_proposals(candidate), remarks_without_edit(candidate), decided=False)


def _inbox(request: Request, listed: QuerySet[Proposal], remarks: QuerySet[Feedback], *, decided: bool) -> HttpResponse:
    """Both lists turn their pages together, and one that has ended is left out."""
    remarks = remarks.select_related("run__posting", "pushed_resume").defer(
        "run__report_json", "run__posting__value_json"
    )
    proposal_page, remark_page = page_of(request, listed.defer("edits_json")), page_of(request, remarks)
    pages: list[ListPage[Any]] = [proposal_page, remark_page]
    longer = max(pages, key=lambda page: (page.number, page.has_next))
    sentences = sentences_of(request.candidate, proposal_page.rows)
    context = {
        "proposals": [(row, sentences[row.pk]) for row in proposal_page if proposal_page.number == longer.number],
        "remarks": remark_page.rows if remark_page.number == longer.number else [],
        "questions": open_questions(request.candidate) if not decided and longer.number == 1 else [],
        "page": longer,
        "decided": decided,
    }
    return render(request, "proposals/inbox.html", context)


def close(request: Request, remark_id: UUID) -> HttpResponse:
    remark = remark_for(request, remark_id, operator=True)
    form = ReplyForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            close_remark(remark, author=person(request).username, **form.cleaned_data)
            messages.success(request, f"Closed. {remark.author} will see your reply beside the remark.")
            return redirect("inbox", request.candidate.slug)
    return form_page(request, "proposals/close.html", form, remark=remark)


@require_GET
def show(request: Request, proposal_id: UUID) -> HttpResponse:
    proposal = proposal_for(request, proposal_id)
    return _page(request, proposal, DecisionForm(proposal))


@require_POST
def approve(request: Request, proposal_id: UUID) -> HttpResponse:
    proposal = proposal_for(request, proposal_id, operator=True)
    form = DecisionForm(proposal, request.POST)
    if form.is_valid():
        with refusals_on(form):
            revision = deciding.approve(proposal, author=person(request).username, **form.cleaned_data)
            messages.success(request, f"Approved as revision {revision.number}. New runs will use it.")
            return redirect("proposal", proposal.id)
    return _page(request, proposal, form)


@require_POST
def reject(request: Request, proposal_id: UUID) -> HttpResponse:
    proposal = proposal_for(request, proposal_id, operator=True)
    form = DecisionForm(proposal, request.POST)
    if form.is_valid():
        with refusals_on(form):
            deciding.reject(proposal, author=person(request).username, **form.cleaned_data)
            messages.info(request, "Rejected. Nothing changed.")
            return redirect("proposal", proposal.id)
    return _page(request, proposal, form)


def _page(request: Request, proposal: Proposal, form: DecisionForm) -> HttpResponse:
    evidence = proposal.evidence.select_related("run__posting").defer("run__report_json").order_by("-created_at")
    latest_evidence = list(evidence[:_EVIDENCE_SHOWN])
    return form_page(
        request,
        "proposals/proposal.html",
        form,
        **evaluation_context(request, proposal),
        evidence=latest_evidence[::-1],
        earlier_evidence=proposal.evidence.count() - len(latest_evidence),
        changes=describe(proposal.edits, proposal.base.inputs),
        stale=why_stale(proposal),
        next_proposal=pending_proposals(proposal.candidate).exclude(pk=proposal.pk).first(),
        remarks=Feedback.objects.filter(proposal=proposal).select_related("run__posting", "pushed_resume"),
    )
