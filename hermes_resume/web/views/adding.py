"""Adding jobs: by link, as pasted text, or from a file."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from hermes_resume.engine.read.other_pages import refuse_other_page
from hermes_resume.runs.models import JobPosting
from hermes_resume.sources.intake import take
from hermes_resume.sources.links import add_link, is_link
from hermes_resume.sources.uploads import add_file
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.bookmarklet import JobFromPageForm, bookmarklet
from hermes_resume.web.forms.postings import PostingFileForm
from hermes_resume.web.pages import form_page, posted, refusals_on


def paste(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    form = JobFromPageForm(posted(request))
    if form.is_valid():
        typed, today = form.cleaned_data["job_description"], timezone.localdate()
        with refusals_on(form):
            if is_link(typed):
                taken = add_link(candidate, typed, today=today, labels=form.labels())
            else:
                refuse_other_page(form.posting())
                taken = take(candidate, form.posting(), today=today)
            return _show(request, taken.posting, is_new=taken.is_new)
    return form_page(
        request, "jobs/paste.html", form, bookmarklet=bookmarklet(request.build_absolute_uri(request.path))
    )


def upload(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    form = PostingFileForm(posted(request), request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_on(form):
            rows = add_file(candidate, file, file.name, today=timezone.localdate())
            if rows[0].posting and len(rows) == 1:
                return _show(request, rows[0].posting, is_new=rows[0].result == "added")
            counts = Counter(row.result for row in rows)
            return render(request, "jobs/uploaded.html", {"name": file.name, "rows": rows, "counts": counts})
    return form_page(request, "jobs/upload.html", form)


def _show(request: Request, posting: JobPosting, *, is_new: bool) -> HttpResponse:
    if not is_new:
        latest = " This is its latest run." if posting.latest_run_id else ""
        messages.info(request, f"You have added this posting before.{latest}")
    if posting.latest_run_id:
        return redirect("run", posting.latest_run_id)
    return redirect("job", request.candidate.slug, posting.pk)
