"""Keeps the queues in step with the rows of runs and tasks, which are the record of what must be done."""

from collections.abc import Callable, Iterable
from uuid import UUID

from dbos import DBOS, SetWorkflowID
from django.utils import timezone

from hermes_resume.background.models import Task
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.runs.finishing import fail
from hermes_resume.runs.models import Run
from hermes_resume.runs.workflow import run_workflow, task_workflow

QUEUE = "runs"
# Its own queue, so that a long evaluation never holds up a resume.
TASK_QUEUE = "tasks"
# Only the oldest rows are looked at, so that a round costs the same under any backlog.
_WINDOW = 64


def dispatch() -> None:
    runs = Run.objects.unfinished().filter(engine_version=ENGINE_VERSION).order_by("created_at")
    for run_id, cause in _enqueue(QUEUE, run_workflow, runs.values_list("pk", flat=True)[:_WINDOW]).items():
        if run := runs.filter(pk=run_id).first():
            fail(run, cause)
    tasks = Task.objects.filter(finished_at=None).order_by("created_at")
    for task_id, cause in _enqueue(TASK_QUEUE, task_workflow, tasks.values_list("pk", flat=True)[:_WINDOW]).items():
        tasks.filter(pk=task_id).update(started_at=timezone.now(), finished_at=timezone.now(), error=cause)


def _enqueue(queue: str, workflow: Callable[[str], None], row_ids: Iterable[UUID]) -> dict[str, str]:
    """Give each row a workflow. Return those whose workflow has ended, with a cause in case they are unfinished."""
    if not (ids := list(map(str, row_ids))):
        return {}
    known = DBOS.list_workflows(workflow_ids=ids, load_input=False, load_output=False)
    statuses = {found.workflow_id: found.status for found in known}
    for row_id in ids:
        if row_id not in statuses:
            # Two workers may both get here. DBOS keeps one workflow for an id.
            with SetWorkflowID(row_id):
                DBOS.enqueue_workflow(queue, workflow, row_id)
    DBOS.wake_queue(queue)
    return {
        row_id: f"The queue ended this with no result ({status}). The server's log says why."
        for row_id, status in statuses.items()
        if status not in ("ENQUEUED", "PENDING")
    }
