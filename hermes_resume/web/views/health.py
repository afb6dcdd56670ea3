from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from hermes_resume.engine.health import ReportExcerpt, Topic, pool_health
from hermes_resume.web.access import Request, candidate_for
from hermes_resume.web.setup.interview import active_jobs, open_questions
from hermes_resume.web.setup.sheet import Sheet, row_names
from pool.revisions import current_revision
from pool.schema.inputs import Inputs

RECENT_JOBS = 50
FIRST_QUESTIONS = 3


@require_GET
def health(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    recent = candidate.postings.select_related("latest_run").defer("value_json").order_by("-created_at")[:RECENT_JOBS]
    runs = (posting.latest_run for posting in recent)
    reports = [ReportExcerpt.model_validate_json(run.report_json) for run in runs if run and run.report_json]
    inputs = current_revision(candidate).inputs
    topics = pool_health(inputs, reports, timezone.localdate())
    context = {
        "topics": [_with_row_names(topic, inputs) if topic.name == "certificates" else topic for topic in topics],
        "questions": open_questions(inputs, active_jobs(candidate))[:FIRST_QUESTIONS],
        "jobs_read": len(reports),
        "has_entries": bool(inputs.entries),
    }
    return render(request, "health/page.html", context)


def _with_row_names(topic: Topic, inputs: Inputs) -> Topic:
    """The advice knows a certificate by its position, and the profile's page by its content."""
    names = row_names("certification", Sheet(inputs).rows("certification"))
    return topic._replace(findings=[found._replace(item_id=names[int(found.item_id)]) for found in topic.findings])
