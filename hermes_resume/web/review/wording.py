"""Accepting or rejecting a model's wordings, and asking it for more."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from feedback.reviews.wording import Offer, decide_wording, offers
from hermes_resume.in_progress.suggestions import ask_for_wordings
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.review.page import remark_being_answered, subject_url
from pool.errors import UserError

_VERDICTS = {"accept": True, "reject": False}


@require_POST
def decide(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    said = {offer.line.id: _said(request, offer) for offer in offers(run)}
    accepted = {key: _VERDICTS[verdict] for key, verdict in said.items() if verdict in _VERDICTS}
    again = decide_wording(run, accepted, author=person(request).username, is_operator=request.is_operator)
    return redirect("run", again.id)


@require_POST
def suggest(request: Request, run_id: UUID) -> HttpResponse:
    run, fact = run_for(request, run_id), request.POST.get("fact", "")
    lines = run.report.lines if run.report else ()
    if not (line := next((line for line in lines if any(cited.id == fact for cited in line.facts)), None)):
        raise UserError("Select a line of this resume first.")
    ask_for_wordings(run, fact)
    return redirect(subject_url(run, "line", line.id, answering=remark_being_answered(request, run)))


def _said(request: Request, offer: Offer) -> str:
    """Accepting all covers pending lines only. A rejected or unsupported line must be accepted by itself."""
    chosen = request.POST.get(f"line-{offer.line.id}", "")
    for_all = request.POST.get("all", "") if offer.line.status == "pending" else ""
    if for_all == "accept" and offer.is_rejected:
        return chosen or "reject"
    if for_all == "accept" and offer.line.verdict != "supported":
        return chosen
    return for_all or chosen
