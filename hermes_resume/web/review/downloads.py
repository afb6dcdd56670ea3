"""What a person leaves with: the resume in other formats, the complete resume, and the tracker."""

from uuid import UUID

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from hermes_resume.jobs.listing import TRACKED, find_jobs
from hermes_resume.jobs.spreadsheet import tracker_response
from hermes_resume.runs.complete import complete_progress, current_complete, request_complete
from hermes_resume.runs.download import complete_response, resume_response
from hermes_resume.web.access import Request, candidate_for, run_for
from hermes_resume.web.jobs.forms import JobFilterForm
from pool.errors import UserError


@require_GET
def resume(request: Request, run_id: UUID, extension: str) -> HttpResponse:
    return resume_response(run_for(request, run_id), extension)


@require_http_methods(["GET", "POST"])
def complete(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    if request.method == "POST":
        request_complete(candidate)
        return redirect("complete", slug)
    # The task is read first: if it finishes in between, its resume is found.
    is_waiting, error = complete_progress(candidate)
    context = {"is_waiting": is_waiting, "error": error, "made": current_complete(candidate).defer("pdf").first()}
    return render(request, "setup/complete_resume.html", context)


@require_GET
def complete_waiting(request: Request, slug: str) -> HttpResponse:
    is_waiting, _ = complete_progress(candidate_for(request, slug))
    return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()


@require_GET
def complete_file(request: Request, slug: str) -> HttpResponse:
    stored = current_complete(candidate_for(request, slug)).first()
    return complete_response(stored) if stored else redirect("complete", slug)


@require_GET
def tracker(request: Request, slug: str) -> StreamingHttpResponse:
    candidate = candidate_for(request, slug)
    form = JobFilterForm(request.GET)
    if not form.is_valid():
        raise UserError("These filters can't be read. Choose them again on the list of jobs.")
    filters = {**form.cleaned_data, "shelf": form.cleaned_data["shelf"] or TRACKED}
    return tracker_response(candidate, find_jobs(candidate, **filters))
