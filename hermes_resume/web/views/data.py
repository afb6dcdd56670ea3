"""Taking all of a candidate's data away, and erasing it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from hermes_resume.safekeeping.erase import BytesRemainError, erase_candidate
from hermes_resume.safekeeping.export import export_candidate
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.forms.base import Form
from hermes_resume.web.pages import form_page, posted
from pool.errors import UserError


class EraseForm(Form):
    confirmation = forms.CharField(widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}))


def data(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = EraseForm(posted(request))
    form.fields["confirmation"].label = f"Type “{slug}” to confirm"
    if form.is_valid() and form.cleaned_data["confirmation"].lower() != slug:
        form.add_error("confirmation", f"That isn't “{slug}”, so nothing was erased.")
    if not form.is_valid():
        return form_page(request, "settings/data.html", form)
    try:
        with _explaining_no_room():
            erase_candidate(candidate)
    except BytesRemainError as warning:
        messages.warning(request, str(warning))
    else:
        # With no name, since a message may be kept in the database.
        messages.success(request, "The candidate is erased.")
    return redirect("home")


@require_GET
def export_all(request: Request, slug: str) -> FileResponse:
    candidate = candidate_for(request, slug, operator=True)
    with _explaining_no_room():
        file = tempfile.TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 (the response closes it)
        export_candidate(candidate, file)
        file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{slug}-everything.zip")


@contextmanager
def _explaining_no_room() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"The server's data folder can't be written to: {error.strerror}.") from error
