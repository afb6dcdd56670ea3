from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_POST

from feedback.afterwards.measures import measured_lessons
from feedback.afterwards.schedule import check, check_now
from hermes_resume.background.tasks import latest_task
from hermes_resume.web.access import Request, candidate_for
from pool.revisions import current_revision


@require_GET
def lessons(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug)
    measured, task = measured_lessons(current_revision(candidate)), latest_task(check, candidate.pk)
    context = {
        "active": [known for known in measured if not known.lesson.retired],
        "retired": [known for known in measured if known.lesson.retired],
        "task": task,
        "measuring": task and task.finished_at is None,
    }
    return render(request, "afterwards/lessons.html", context)


@require_POST
def measure(request: Request, slug: str) -> HttpResponse:
    check_now(candidate_for(request, slug, operator=True))
    return redirect("lessons", slug)
