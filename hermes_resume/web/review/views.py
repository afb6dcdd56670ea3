"""Showing a run's page, rerunning its job, and undoing a saved change."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from hermes_resume.runs import submit
from hermes_resume.runs.awaited import ends_soon
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.pages import is_for_a_part
from hermes_resume.web.review import saving
from hermes_resume.web.review.page import run_page_context


@require_GET
def show(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    # The page on which a change was saved asks for the one that takes its place, and stays until there is one.
    if run.report is None and is_for_a_part(request) and "since" in request.GET:
        saving.prepare_page(run)
        if not ends_soon(run):
            return HttpResponse(status=204)
        run = run_for(request, run_id)
    if run.report is None:
        return render(request, "review/waiting.html", {"run": run})
    return render(request, "review/page.html", run_page_context(request, run, run.report))


@require_GET
def progress(request: Request, run_id: UUID) -> HttpResponse:
    """Polled until the run finishes."""
    return HttpResponseClientRefresh() if run_for(request, run_id).finished_at else HttpResponse(status=204)


@require_POST
def undo(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id, operator=True)
    return redirect("run", saving.undo(run, request.GET.get("since", ""), author=person(request).username).id)


@require_POST
def rerun(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    # The choice is the job's latest one, whichever of its runs the page showed.
    was_forced = (run.posting.latest_run or run).options.force
    again = submit.rerun(
        run.posting,
        today=timezone.localdate(),
        force=request.POST["force"] != "0" if "force" in request.POST else was_forced,
        without_model="without_model" in request.POST,
    )
    return redirect("run", again.id)
