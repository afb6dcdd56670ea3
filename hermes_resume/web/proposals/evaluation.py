"""The part of a proposal's page that says how it tested."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from feedback.evaluation.development import queue_evaluation
from feedback.evaluation.final_test import ask_for_final_test
from feedback.evaluation.status import evaluation_status
from feedback.models import Proposal, StoredCase
from hermes_resume.web.access import Request, person, proposal_for
from hermes_resume.web.pages import page_of
from hermes_resume.web.proposals.cases import rows_of

_WORSE_NAMED = 10


def evaluation_context(request: Request, proposal: Proposal) -> dict[str, Any]:
    testing = evaluation_status(proposal)
    evaluation = testing.evaluation
    context = {"proposal": proposal, "testing": testing, "evaluation": evaluation}
    if not evaluation or not testing.has_result:
        return context
    cases = evaluation.cases.select_related("scenario").defer("scenario__posting_json")
    page = page_of(request, cases)
    rows = rows_of(page, evaluation.revision.inputs)
    made_worse = list(cases.filter(worse=True).defer("value_json")[: _WORSE_NAMED + 1])
    return context | {
        "page": page,
        "changed_rows": [row for row in rows if row.stands_out],
        "same_rows": [row for row in rows if not row.stands_out],
        "made_worse": made_worse[:_WORSE_NAMED],
        "more_are_worse": len(made_worse) > _WORSE_NAMED,
    }


@require_GET
def progress(request: Request, proposal_id: UUID) -> HttpResponse:
    return render(request, "proposals/progress.html", evaluation_context(request, proposal_for(request, proposal_id)))


@require_GET
def case(request: Request, proposal_id: UUID, scenario_id: UUID) -> HttpResponse:
    proposal = proposal_for(request, proposal_id)
    if (evaluation := proposal.evaluations.exclude(development_json="").first()) is None:
        raise Http404
    stored = get_object_or_404(StoredCase, evaluation=evaluation, scenario=scenario_id)
    (row,) = rows_of([stored], evaluation.revision.inputs)
    return render(request, "proposals/case.html", {"proposal": proposal, "row": row})


@require_POST
def again(request: Request, proposal_id: UUID) -> HttpResponse:
    queue_evaluation(proposal_for(request, proposal_id, operator=True))
    return redirect("proposal", proposal_id)


@require_POST
def final_test(request: Request, proposal_id: UUID) -> HttpResponse:
    ask_for_final_test(proposal_for(request, proposal_id, operator=True), author=person(request).username)
    return redirect("proposal", proposal_id)
