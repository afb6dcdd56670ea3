from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.rerunning import start_rerun


@require_http_methods(["GET", "POST"])
def affected(request: Request, slug: str) -> HttpResponse:
    """Shows how far the rerun has got; a POST starts one."""
    candidate = candidate_for(request, slug, operator=True)
    if request.method == "POST":
        start_rerun(candidate)
        return redirect("rerun-affected", slug)
    return render(request, "history/rerun_page.html")
