from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from feedback.reviewing.wording import Offer, decide_wording, offers
from hermes_resume.web.access import Request, person, run_for

_VERDICTS = {"accept": True, "reject": False}


@require_POST
def decide(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    said = {offer.line.id: _said(request, offer) for offer in offers(run)}
    accepted = {key: _VERDICTS[verdict] for key, verdict in said.items() if verdict in _VERDICTS}
    again = decide_wording(run, accepted, author=person(request).username, is_operator=request.is_operator)
    return redirect("run", again.id)


def _said(request: Request, offer: Offer) -> str:
    """A button for all lines covers those that wait, and overturns no rejection: that takes a choice of its own."""
    chosen = request.POST.get(f"line-{offer.line.id}", "")
    for_all = request.POST.get("all", "") if offer.line.status == "pending" else ""
    if for_all == "accept" and offer.is_rejected:
        return chosen or "reject"
    return for_all or chosen
