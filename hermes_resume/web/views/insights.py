from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.paging import page_of


@require_GET
def overview(request: Request, slug: str) -> HttpResponse:
    return feed(request, slug)


@require_GET
def feed(request: Request, slug: str) -> HttpResponse:
    proposals = candidate_for(request, slug).proposals.order_by("-created_at")
    return render(request, "insights/experiments.html", {"page": page_of(request, proposals)})
