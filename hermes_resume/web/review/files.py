"""A run's resume as a file, and the styles and fonts with which the browser draws it as it prints."""

from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_GET

from hermes_resume.engine.render.fonts import font_files
from hermes_resume.engine.render.markup import browser_stylesheet
from hermes_resume.runs.download import pdf_response, resume_response
from hermes_resume.runs.models import ResumePdf
from hermes_resume.web.access import Request, run_for


@require_GET
def pdf(request: Request, run_id: UUID) -> HttpResponse:
    return pdf_response(get_object_or_404(ResumePdf, run=run_for(request, run_id)))


@require_GET
def resume(request: Request, run_id: UUID, extension: str) -> HttpResponse:
    return resume_response(run_for(request, run_id), extension)


@login_not_required
@cache_control(max_age=60)
def stylesheet(request: HttpRequest) -> HttpResponse:
    return HttpResponse(browser_stylesheet(lambda name: reverse("resume-font", args=[name])), content_type="text/css")


@login_not_required
@cache_control(max_age=24 * 60 * 60)
def font(request: HttpRequest, name: str) -> FileResponse:
    if name not in font_files():
        raise Http404
    return FileResponse(font_files()[name].open("rb"))
