"""From no candidate to a first resume."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from hermes_resume.accounts.members import add_candidate
from hermes_resume.accounts.permissions import may_add_candidates, visible_candidates
from hermes_resume.in_progress.models import ResumeDraft
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms import Form, LineField, LinesField
from hermes_resume.web.pages import form_page, posted
from hermes_resume.web.setup.first_steps import first_steps
from hermes_resume.web.setup.from_resume import ResumeUpload, open_draft
from pool.revisions import current_revision
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile


class NewCandidateForm(Form):
    name = LineField(max_length=200, label="Full name", help_text="As it should stand at the top of a resume.")
    target_roles = LinesField(
        label="Roles wanted",
        longest=200,
        help_text="One a line, such as “Registered Nurse”. Postings for other kinds of work are skipped.",
    )
    email = forms.EmailField(required=False)
    phone = LineField(max_length=50, required=False, widget=forms.TelInput)
    location = LineField(max_length=200, required=False, label="City")

    def inputs(self) -> Inputs:
        return Inputs(profile=Profile(**self.cleaned_data))


@require_http_methods(["GET", "POST"])
def new_candidate(request: Request) -> HttpResponse:
    if not may_add_candidates(person(request)):
        # The start page sends here whoever has no candidate, such as a reviewer who has been removed.
        if request.method == "GET" and not visible_candidates(person(request)).exists():
            return render(request, "accounts/no_access.html")
        raise PermissionDenied("Only the first account and operators can add a candidate. The demo's account can't.")
    is_upload = "upload" in request.POST
    upload = ResumeUpload(request.POST, request.FILES) if is_upload else ResumeUpload()
    if upload.is_valid():
        return open_draft(request, upload, None)
    form = NewCandidateForm(None if is_upload else posted(request))
    if not form.is_valid():
        drafts = ResumeDraft.objects.filter(candidate=None, user=person(request)).only("file_name")
        context = {"upload": upload, "by_hand": form, "drafts": drafts}
        return form_page(request, "setup/new_candidate.html", upload if is_upload else form, **context)
    return redirect("getting-started", add_candidate(form.inputs(), operator=person(request)).slug)


@require_GET
def getting_started(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    steps = first_steps(candidate)
    context = {
        "steps": steps,
        "has_no_evidence": not current_revision(candidate).inputs.entries,
        "done": sum(step.is_done for step in steps),
        "current": next((step for step in steps if not step.is_done), None),
    }
    return render(request, "setup/getting_started.html", context)
