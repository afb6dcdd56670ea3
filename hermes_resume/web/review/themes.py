"""The resume's own styles and fonts, so that the browser draws it as it prints."""

from django.contrib.auth.decorators import login_not_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control

from hermes_resume.engine.render import browser_stylesheet, font_files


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
