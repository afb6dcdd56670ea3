from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from feedback.insights.charts import charts_of
from feedback.insights.cycles import applied_in
from feedback.insights.experiments import experiments_of, newest_first
from feedback.insights.trends import RECENT_RUNS, run_records
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.paging import page_of
from hermes_resume.web.plotting import Plot

_LATEST_EXPERIMENTS = 5


class _Narrowing(forms.Form):
    """What a chart's links carry."""

    cycle = forms.UUIDField(required=False)
    first = forms.DateTimeField(required=False)
    last = forms.DateTimeField(required=False)


@require_GET
def overview(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    context = {
        "plots": [Plot(chart) for chart in charts_of(candidate)],
        "experiments": experiments_of(newest_first(candidate)[:_LATEST_EXPERIMENTS]),
        "recent_runs": RECENT_RUNS,
    }
    return render(request, "insights/overview.html", context)


@require_GET
def feed(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    cycle = _narrowing(request).cleaned_data["cycle"]
    sweep = get_object_or_404(candidate.sweeps, pk=cycle) if cycle else None
    page = page_of(request, applied_in(sweep) if sweep else newest_first(candidate))
    context = {"page": page, "experiments": experiments_of(page), "sweep": sweep}
    return render(request, "insights/experiments.html", context)


@require_GET
def runs(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    span = _narrowing(request).cleaned_data
    page = page_of(request, run_records(candidate, span["first"], span["last"]))
    return render(request, "insights/runs.html", {"page": page, "recent_runs": RECENT_RUNS})


def _narrowing(request: Request) -> _Narrowing:
    form = _Narrowing(request.GET)
    if not form.is_valid():
        raise Http404
    return form
