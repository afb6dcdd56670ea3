"""From no candidate to a first resume."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from hermes_resume.accounts.candidates import add_candidate
from hermes_resume.accounts.permissions import may_add_candidates, visible_candidates
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.first_steps import first_steps
from hermes_resume.web.forms.accounts import NewCandidateForm
from hermes_resume.web.pages import form_page, posted


@require_http_methods(["GET", "POST"])
def new_candidate(request: Request) -> HttpResponse:
    if not may_add_candidates(person(request)):
        # The start page sends here whoever has no candidate, such as a reviewer who has been removed.
        if request.method == "GET" and not visible_candidates(person(request)).exists():
            return render(request, "accounts/no_access.html")
        raise PermissionDenied("Only the first account and operators can add a candidate. The demo's account can't.")
    form = NewCandidateForm(posted(request))
    if not form.is_valid():
        return form_page(request, "accounts/new_candidate.html", form)
    return redirect("getting-started", add_candidate(form.inputs(), operator=person(request)).slug)


@require_GET
def getting_started(request: Request, slug: str) -> HttpResponse:
    steps = first_steps(candidate_for(request, slug, operator=True))
    context = {
        "steps": steps,
        "done": sum(step.is_done for step in steps),
        "current": next((step for step in steps if not step.is_done), None),
    }
    return render(request, "accounts/getting_started.html", context)
