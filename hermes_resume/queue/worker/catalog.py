"""All that a worker does besides runs. A new module with a `named_task` is listed here, so that workers load it."""

from datetime import datetime

from feedback.evaluation import development, final_test
from feedback.follow_up import schedule
from feedback.sweep import sweeping
from hermes_resume.demo import history
from hermes_resume.in_progress import reruns, resume_drafts, suggestions
from hermes_resume.jobs.boards import checking
from hermes_resume.queue.tasks import queue_due_tasks
from hermes_resume.runs import complete, letters

MODULES_WITH_TASKS = (
    *(development, final_test, schedule, sweeping, history, reruns),
    *(resume_drafts, suggestions, checking, complete, letters),
)


def find_due_work(now: datetime) -> None:
    """Called every few seconds."""
    queue_due_tasks(now)
    development.queue_stale_evaluations(now)
    resume_drafts.discard_abandoned_drafts(now)
