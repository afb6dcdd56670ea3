"""Keeps the queue in step with the runs' rows, which are the record of what must be done."""

from dbos import DBOS, SetWorkflowID

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.runs.finishing import fail
from hermes_resume.runs.models import Run
from hermes_resume.runs.workflow import run_workflow

QUEUE = "runs"
# Only the oldest runs are looked at, so that a round costs the same under any backlog.
_WINDOW = 64


def dispatch() -> None:
    unfinished = Run.objects.unfinished().filter(engine_version=ENGINE_VERSION).order_by("created_at")
    run_ids = [str(run_id) for run_id in unfinished.values_list("pk", flat=True)[:_WINDOW]]
    if not run_ids:
        return
    workflows = DBOS.list_workflows(workflow_ids=run_ids, load_input=False, load_output=False)
    statuses = {workflow.workflow_id: workflow.status for workflow in workflows}
    for run_id in run_ids:
        if run_id not in statuses:
            # Two workers may both get here. DBOS keeps one workflow for an id.
            with SetWorkflowID(run_id):
                DBOS.enqueue_workflow(QUEUE, run_workflow, run_id)
        elif statuses[run_id] not in ("ENQUEUED", "PENDING") and (run := unfinished.filter(pk=run_id).first()):
            fail(run, f"The queue ended this run with no result ({statuses[run_id]}). The server's log says why.")
    DBOS.wake_queue(QUEUE)
