"""The charts, the experiments and runs behind them, and what each lesson is worth."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from feedback.follow_up.lessons import measured_lessons
from feedback.follow_up.schedule import check, check_now
from feedback.insights import charts_of
from feedback.insights.cycles import applied_in
from feedback.insights.experiments import experiments_of, newest_first
from feedback.insights.trends import RECENT_RUNS, run_records
from hermes_resume.queue.tasks import latest_task
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.insights.plotting import Plot
from hermes_resume.web.pages import page_of
from pool.revisions import current_revision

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


@require_GET
def lessons(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    measured, task = measured_lessons(current_revision(candidate)), latest_task(check, candidate.pk)
    context = {
        "active": [known for known in measured if not known.lesson.retired],
        "retired": [known for known in measured if known.lesson.retired],
        "task": task,
        "measuring": task and task.finished_at is None,
    }
    return render(request, "insights/lessons.html", context)


@require_POST
def measure(request: Request, slug: str) -> HttpResponse:
    check_now(candidate_for(request, slug, operator=True))
    return redirect("lessons", slug)
