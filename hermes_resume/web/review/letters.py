"""A run's cover letter: asking for it, editing it, and having a model draft it."""

from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from hermes_resume.engine.letter.drafting import offered_body
from hermes_resume.engine.letter.editing import as_text
from hermes_resume.engine.letter.values import Letter, LetterChange
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.runs.download import letter_response, report_with_resume
from hermes_resume.runs.letters import letter_state, request_draft, request_letter, save_edit
from hermes_resume.runs.models import Run
from hermes_resume.web.access import Request, person, run_for
from hermes_resume.web.forms import Form
from pool.errors import ConflictError, UserError


class LetterForm(Form):
    greeting = forms.CharField(max_length=200)
    body = forms.CharField(
        label="The letter",
        max_length=6000,
        widget=forms.Textarea({"rows": 18, "dir": "auto"}),
        help_text="Leave a blank line between paragraphs.",
    )
    reason = forms.CharField(
        label="Why this job?",
        required=False,
        max_length=1500,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text="A sentence or two of your own. It prints before the last paragraph.",
    )
    edits_seen = forms.IntegerField(widget=forms.HiddenInput)


def typed_text(letter: Letter, *, from_draft: bool) -> dict[str, Any]:
    """What the form opens with. An edit that failed to render is offered again."""
    text = {"greeting": letter.greeting, "body": as_text(letter.body), "reason": as_text([letter.reason])}
    if letter.pending:
        text = letter.pending.model_dump(include=set(text))
    if from_draft:
        text["body"] = as_text(offered_body(letter))
    return {**text, "edits_seen": len(letter.edits)}


@require_http_methods(["GET", "POST"])
def letter(request: Request, run_id: UUID) -> HttpResponse:
    run = run_for(request, run_id)
    report_with_resume(run)
    if request.method == "POST":
        request_letter(run)
        return redirect("letter", run.id)
    return _page(request, run)


@require_POST
def edit(request: Request, run_id: UUID) -> HttpResponse:
    run, form = run_for(request, run_id, operator=True), LetterForm(request.POST)
    report_with_resume(run)
    if form.is_valid():
        text = dict(form.cleaned_data)
        seen = text.pop("edits_seen")
        try:
            save_edit(run, LetterChange(author=person(request).username, at=timezone.now(), **text), edits_seen=seen)
            return redirect("letter", run.id)
        except UserError as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, ConflictError) and (current := letter_state(run).letter):
                form.data = {**request.POST.dict(), "edits_seen": len(current.edits)}
    return _page(request, run, form)


@require_POST
def draft(request: Request, run_id: UUID) -> HttpResponse:
    request_draft(run_for(request, run_id, operator=True))
    return redirect("letter", run_id)


@require_GET
def letter_progress(request: Request, run_id: UUID) -> HttpResponse:
    is_waiting = letter_state(run_for(request, run_id)).status == "queued"
    return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()


@require_GET
def letter_file(request: Request, run_id: UUID, extension: str) -> HttpResponse:
    stored = letter_state(run_for(request, run_id)).stored
    return letter_response(stored, extension) if stored else redirect("letter", run_id)


def _page(request: Request, run: Run, refused: LetterForm | None = None) -> HttpResponse:
    state, form = letter_state(run), refused
    letter = state.letter
    from_draft = bool(letter and letter.draft and "draft" in request.GET)
    if letter and request.is_operator and form is None:
        form = LetterForm(initial=typed_text(letter, from_draft=from_draft))
    context = {
        "run": run,
        "state": state,
        "letter": letter,
        "form": form,
        "is_editing": bool(form and (refused or from_draft or "edit" in request.GET or (letter and letter.pending))),
        "has_model": _has_model(),
    }
    return render(request, "review/letter/page.html", context)


def _has_model() -> bool:
    try:
        return configured_model() is not None
    except UserError:
        # The model's own page says what is wrong with its settings.
        return False
