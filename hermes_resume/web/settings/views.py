"""Settings for new postings, API keys and the model, and exporting or erasing a candidate."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from feedback.evaluation.replies import only_for_its_cost
from feedback.insights.spending import recent_spending
from hermes_resume.accounts import keys
from hermes_resume.accounts.models import Scope
from hermes_resume.accounts.permissions import scopes_offered, visible_keys
from hermes_resume.backups.erase import BytesRemainError, erase_candidate
from hermes_resume.backups.export import export_candidate
from hermes_resume.engine.llm.endpoint import check_connection, configured_model
from hermes_resume.jobs.intake import runs_on_arrival, set_run_on_arrival
from hermes_resume.web.access import Request, candidate_for, key_for, person
from hermes_resume.web.forms import Form, LineField
from hermes_resume.web.pages import form_page, posted
from pool.errors import UserError


class IntakeForm(Form):
    arrival = forms.ChoiceField(
        label="When a posting arrives",
        choices=[("run", "Screen it and make a resume at once"), ("wait", "Leave it waiting until someone runs it")],
        widget=forms.RadioSelect,
    )


def intake(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=request.method == "POST")
    form = IntakeForm(posted(request), initial={"arrival": "run" if runs_on_arrival(candidate) else "wait"})
    form.fields["arrival"].disabled = not request.is_operator
    if form.is_valid():
        set_run_on_arrival(candidate, form.cleaned_data["arrival"] == "run")
        messages.success(request, "Saved. This holds for postings that arrive from now on.")
        return redirect("intake", slug)
    return form_page(request, "settings/intake.html", form)


SCOPES = {
    Scope.INGEST: "Ingest: only sends postings and logs, as a scraper does",
    Scope.REVIEW: "Review: also reads resumes and gives feedback",
    Scope.OPERATE: "Operate: also approves and edits",
}


class KeyForm(Form):
    name = LineField(max_length=100, label="What is it for?", help_text="Such as “Job board scraper”.")

    def __init__(self, data: Any, scopes: list[Scope]) -> None:
        super().__init__(data)
        self.fields["scope"] = forms.ChoiceField(
            choices={scope: SCOPES[scope] for scope in scopes},
            initial=Scope.INGEST,
            widget=forms.RadioSelect,
            label="What it may do",
        )


@never_cache
@require_http_methods(["GET", "POST"])
def list_keys(request: Request, slug: str) -> HttpResponse:
    """A POST makes a key. It is in this reply and nowhere else, so there is no redirect."""
    candidate, user = candidate_for(request, slug), person(request)
    scopes = scopes_offered(user, candidate)
    form, token = KeyForm(posted(request), scopes), ""
    if form.is_valid():
        token = keys.create_key(candidate, made_by=user, **form.cleaned_data)
        form = KeyForm(None, scopes)
    listed = visible_keys(user, candidate).select_related("made_by").order_by("-created_at")
    return form_page(request, "settings/keys.html", form, token=token, keys=listed)


@require_POST
def revoke(request: Request, slug: str, key_id: UUID) -> HttpResponse:
    keys.revoke(key_for(request, slug, key_id), timezone.now())
    messages.success(request, "That key no longer works.")
    return redirect("keys", slug)


@require_http_methods(["GET", "POST"])
def model_settings(request: Request, slug: str) -> HttpResponse:
    """Shows the model and what it has cost lately; a POST tests the connection."""
    candidate = candidate_for(request, slug, operator=True)
    model = configured_model()
    test = check_connection(model) if model and request.method == "POST" else None
    if test and (test.input_tokens or test.output_tokens):
        only_for_its_cost(candidate, test).save()
    context = {"model": model, "test": test, "spending": recent_spending(candidate)}
    return render(request, "settings/model.html", context)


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
