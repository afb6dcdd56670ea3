"""Adding jobs: by link, as pasted text, or from a file."""

import json
from collections import Counter
from urllib.parse import quote

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from hermes_resume.engine.posting.other_pages import refuse_other_page
from hermes_resume.engine.values.posting import MAX_POSTING_LENGTH
from hermes_resume.jobs.intake import take
from hermes_resume.jobs.links import add_link, is_link
from hermes_resume.jobs.models import JobPosting
from hermes_resume.jobs.uploads import add_file
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.jobs.forms import NewJobForm, PostingFileForm
from hermes_resume.web.pages import form_page, posted, refusals_on

# It runs in another site's page, whose policy may forbid loading a script or posting a form, so it only opens a tab.
# The text goes in the fragment, which no server is sent; `jobs.js` reads it there.
_SCRIPT = """((form, longest) => {
  const text = String(getSelection()).trim() || document.body.innerText.trim();
  if (!text) return alert("No text can be read here. Copy the posting, and paste it into Hermes Resume.");
  if (text.length > longest) return alert("That is too much text. Select the posting alone, then try again.");
  const link = /^https?:$/.test(location.protocol) ? location.href : "";
  open(form + "#" + new URLSearchParams({ posting: text, link }), "_blank", "noopener");
})"""


def bookmarklet(form_url: str) -> str:
    # Without `void`, a browser replaces the page with any text that the script returns.
    call = f"void {' '.join(_SCRIPT.split())}({json.dumps(form_url)}, {MAX_POSTING_LENGTH})"
    return f"javascript:{quote(call, safe='(),=')}"


def paste(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    form = NewJobForm(posted(request))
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
