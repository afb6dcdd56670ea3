"""What outside agents have sent: their resumes and their logs."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from feedback.reviews.remarks import remark_on_pushed
from hermes_resume.web.access import Request, candidate_for, person, pushed_resume_for
from hermes_resume.web.forms import RatingForm
from hermes_resume.web.pages import form_page, page_of, posted


@require_GET
def pushed_resumes(request: Request, slug: str) -> HttpResponse:
    resumes = candidate_for(request, slug).pushed_resumes.defer("job_description", "latex_content")
    return render(request, "settings/agents/resumes.html", {"page": page_of(request, resumes.order_by("-created_at"))})


def pushed_resume(request: Request, pushed_id: UUID) -> HttpResponse:
    """Shows the resume; a POST leaves a remark on it."""
    resume = pushed_resume_for(request, pushed_id)
    form = RatingForm(posted(request))
    if form.is_valid():
        remark_on_pushed(resume, author=person(request).username, **form.cleaned_data)
        messages.success(request, "Your remark is saved.")
        return redirect("pushed-resume", resume.id)
    remarks = resume.feedback.select_related("proposal__revision").order_by("created_at")
    return form_page(request, "settings/agents/resume.html", form, resume=resume, remarks=remarks)


@require_GET
def workflow_logs(request: Request, slug: str) -> HttpResponse:
    logs = candidate_for(request, slug).workflow_logs.select_related("posting").defer("posting__value_json")
    return render(request, "settings/agents/logs.html", {"page": page_of(request, logs.order_by("-created_at"))})
