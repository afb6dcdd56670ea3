from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from hermes_resume.accounts.permissions import visible_candidates
from hermes_resume.runs.submit import DuplicatePostingError, submit_posting
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms.postings import PastedPostingForm
from hermes_resume.web.pages import form_page, posted
from hermes_resume.web.paging import page_of


@require_GET
def home(request: Request) -> HttpResponse:
    if candidate := visible_candidates(person(request)).order_by("name").first():
        return redirect("jobs", candidate.slug)
    return render(request, "jobs/no_candidate.html")


@require_GET
def jobs(request: Request, slug: str) -> HttpResponse:
    postings = candidate_for(request, slug).postings.select_related("latest_run").order_by("-created_at")
    page = page_of(request, postings.defer("value_json", "latest_run__report_json"))
    working = any(posting.latest_run and not posting.latest_run.finished_at for posting in page)
    template = "jobs/rows.html" if request.htmx.trigger == "job-rows" else "jobs/list.html"
    return render(request, template, {"page": page, "working": working})


def paste(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    form = PastedPostingForm(posted(request))
    if not form.is_valid():
        return form_page(request, "jobs/paste.html", form)
    try:
        run = submit_posting(candidate, form.posting(), today=timezone.localdate())
    except DuplicatePostingError as duplicate:
        messages.info(request, "You have added this posting before. This is its latest run.")
        return redirect("run", duplicate.posting.latest_run_id)
    return redirect("run", run.id)
