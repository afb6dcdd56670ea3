from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from feedback.history.reruns import rerun_affected
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.forms.deciding import RerunProgressForm


@require_POST
def affected(request: Request, slug: str) -> HttpResponse:
    """One batch. While jobs remain, the reply holds a form that asks for the next."""
    candidate = candidate_for(request, slug, operator=True)
    form = RerunProgressForm(request.POST)
    if not form.is_valid():
        raise BadRequest("This rerun's progress can't be read. Start it again: no job is queued twice.")
    so_far = form.cleaned_data
    after = get_object_or_404(candidate.postings, pk=so_far["after"]) if so_far["after"] else None
    batch = rerun_affected(candidate, today=timezone.localdate(), after=after)
    tally = {name: (so_far[name] or 0) + getattr(batch, name) for name in ("queued", "unchanged", "unfinished")}
    template = "history/rerun_progress.html" if request.htmx else "history/rerun_page.html"
    return render(request, template, {"tally": tally, "resume_after": batch.resume_after})
