"""Start from your resume: upload, wait, check, save."""

from base64 import b64decode
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from hermes_resume.convert import MAX_BYTES
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.in_progress.models import ResumeDraft
from hermes_resume.in_progress.resume_drafts import failure_of, merged, revise_draft, start_draft, use_draft
from hermes_resume.web.access import Request, candidate_for, person, resume_draft_for
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import form_page, is_for_a_part, leave_for, posted, refusals_on
from hermes_resume.web.setup.draft_form import DraftForm
from hermes_resume.web.setup.first_steps import first_steps
from pool.models import Candidate
from pool.word_diff import word_diff

_CHOICE = "choice-"
_SIZE = f"{MAX_BYTES // 1_000_000} MB"


class ResumeUpload(Form):
    resume = forms.FileField(
        label="Resume file",
        help_text=f"PDF, Word, Markdown, plain text, JSON Resume or RenderCV YAML, up to {_SIZE}.",
        widget=forms.FileInput({"accept": ".pdf,.docx,.md,.markdown,.txt,.json,.yaml,.yml"}),
    )
    use_model = forms.BooleanField(
        required=False, label="Let the model help. It is sent the resume's text, without the name and contact details."
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if configured_model() is None:
            del self.fields["use_model"]

    def clean_resume(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["resume"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(f"The file is larger than {_SIZE}. Save it without its pictures.")
        return file


@require_http_methods(["GET", "POST"])
def upload_resume(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = ResumeUpload(posted(request), request.FILES or None)
    if form.is_valid():
        return open_draft(request, form, candidate)
    drafts = ResumeDraft.objects.filter(candidate=candidate).only("file_name").order_by("-created_at")
    return form_page(request, "setup/resume_upload.html", form, drafts=drafts)


def open_draft(request: Request, form: ResumeUpload, candidate: Candidate | None) -> HttpResponse:
    file, use_model = form.cleaned_data["resume"], form.cleaned_data.get("use_model", False)
    return redirect("resume-draft", start_draft(candidate, person(request), file.name, file.read(), use_model).pk)


@require_http_methods(["GET", "POST"])
def check_draft(request: Request, resume_id: UUID) -> HttpResponse:
    draft = resume_draft_for(request, resume_id)
    if "page" in request.GET:
        return _picture(draft, str(request.GET["page"]))
    failure = "" if draft.inputs_json else failure_of(draft)
    if is_for_a_part(request):
        is_read = draft.inputs_json or failure
        return leave_for(request, "resume-draft", draft.pk) if is_read else HttpResponse(status=204)
    if not draft.inputs_json:
        return render(request, "setup/resume_waiting.html", {"draft": draft, "failure": failure})
    return _check(request, draft)


def _picture(draft: ResumeDraft, number: str) -> HttpResponse:
    pages = {str(at): page for at, page in enumerate(draft.pages, 1)}
    if number not in pages:
        raise Http404
    return HttpResponse(b64decode(pages[number]), content_type="image/png", headers={"Cache-Control": "private"})


def _check(request: Request, draft: ResumeDraft) -> HttpResponse:
    form = DraftForm(posted(request), draft.revised, is_new_candidate=draft.candidate is None)
    answers = {name.removeprefix(_CHOICE): str(request.POST[name]) for name in request.POST if name.startswith(_CHOICE)}
    checked = form.draft
    if form.is_valid():
        with refusals_on(form):
            checked = form.checked()
            if form.is_redrawn:
                revise_draft(draft, checked)
                messages.success(request, "The draft is rearranged. Check it, then save it.")
                return redirect("resume-draft", draft.pk)
            candidate, changed = use_draft(draft, checked, answers, person(request))
            return _onwards(request, draft, candidate, changed)
    result = merged(draft.candidate, checked, answers) if draft.candidate else None
    differences = [
        (difference, word_diff(difference.ours, difference.theirs), answers.get(difference.key, difference.suggested))
        for difference in (result.differences if result else ())
    ]
    return form_page(
        request,
        "setup/resume_draft.html",
        form,
        draft=draft,
        differences=differences,
        known=result.known_facts if result else (),
    )


def _onwards(request: Request, draft: ResumeDraft, candidate: Candidate, changed: bool) -> HttpResponse:
    outcome = "is now in the set-up" if changed else "brought nothing new"
    messages.success(request, f"{draft.file_name} {outcome}.")
    is_under_way = all(step.is_done for step in first_steps(candidate))
    return redirect("setup-evidence" if is_under_way else "getting-started", candidate.slug)


@require_POST
def discard_draft(request: Request, resume_id: UUID) -> HttpResponse:
    draft = resume_draft_for(request, resume_id)
    draft.delete()
    return redirect("setup-resume", draft.candidate.slug) if draft.candidate else redirect("new-candidate")
