"""Correcting a job's details, and deleting a job."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.editing import correct_job, delete_job, shown_details
from hermes_resume.jobs.models import Step
from hermes_resume.runs.models import CoverLetter, ResumePdf, Run
from hermes_resume.web.access import Request, job_for
from hermes_resume.web.jobs.forms import JobDetailsForm
from hermes_resume.web.pages import form_page, posted, refusals_on


def edit(request: Request, slug: str, posting_id: UUID) -> HttpResponse:
    job = job_for(request, slug, posting_id)
    form, twin = JobDetailsForm(posted(request), initial=shown_details(job)), None
    if form.is_valid():
        typed = {name: text for name, text in form.cleaned_data.items() if name in request.POST}
        with refusals_on(form):
            try:
                correct_job(job, typed, today=timezone.localdate())
            except DuplicatePostingError as duplicate:
                twin = duplicate.posting
                form.add_error(None, "Another job has this text with these details.")
            else:
                return redirect("job", slug, job.pk)
    return form_page(request, "jobs/edit.html", form, posting=job, twin=twin)


def delete(request: Request, slug: str, posting_id: UUID) -> HttpResponse:
    job = job_for(request, slug, posting_id, operator=True)
    if request.method == "POST":
        delete_job(job)
        messages.success(request, f"Deleted: {job.title or 'Untitled job'}.")
        return redirect("jobs", slug)
    texts = job.text_ids()
    counts = {
        "earlier": len(texts) - 1,
        "runs": Run.objects.filter(posting__in=texts).count(),
        "resumes": ResumePdf.objects.filter(run__posting__in=texts).count(),
        "letters": CoverLetter.objects.filter(run__posting__in=texts).count(),
        "steps": Step.objects.filter(posting__in=texts).count(),
    }
    return render(request, "jobs/delete.html", {"posting": job, **counts})
