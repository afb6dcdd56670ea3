"""Keeps the queues in step with the rows of runs and tasks, which are the record of what must be done."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from typing import Any

from dbos import DBOS, SetWorkflowID
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.queue.models import Task
from hermes_resume.queue.work import SHARING_REPLIES
from hermes_resume.queue.worker.workflows import run_workflow, task_workflow
from hermes_resume.runs.awaited import PATIENCE_SECONDS, is_hurried
from hermes_resume.runs.finishing import fail
from hermes_resume.runs.models import Run
from pool.models import Revision

QUEUE = "runs"
# Its own queue, so that a long evaluation never holds up a resume.
TASK_QUEUE = "tasks"
# The queue is first come, first served. With only this many of a candidate's waiting in it, candidates take turns.
WAITING_RUNS = 8
WAITING_TASKS = 1
# These two bound what a round reads, whatever the backlog.
_LANES_A_ROUND = 8
_ROWS_A_LANE = 128


class Turns:
    """Chooses the rows that go to the queue next, so that no candidate's backlog holds up another's work.

    It visits the lanes in turn. A lane is the rows with the same value in `column`. Each query is a single seek in an
    index of unfinished rows on that column and `created_at`.
    """

    def __init__(self, column: str) -> None:
        self._column = column
        self._last_lane: object = None

    def next_round(self, unfinished: QuerySet[Any]) -> dict[object, list[str]]:
        """The ids of the oldest rows in each of the next few lanes."""
        rows = {}
        for lane in self._next_lanes(unfinished):
            oldest = unfinished.filter(**{self._column: lane}).order_by("created_at")[:_ROWS_A_LANE]
            if ids := [str(pk) for pk in oldest.values_list("pk", flat=True)]:
                rows[lane] = ids
        return rows

    def _next_lanes(self, unfinished: QuerySet[Any]) -> Iterator[object]:
        if unfinished.model._meta.get_field(self._column).null:
            yield None
        lanes = unfinished.order_by(self._column, "created_at").values_list(self._column, flat=True)
        for _ in range(_LANES_A_ROUND):
            test, value = ("isnull", False) if self._last_lane is None else ("gt", self._last_lane)
            self._last_lane = lanes.filter(**{f"{self._column}__{test}": value}).first()
            if self._last_lane is None:
                return
            yield self._last_lane


_run_turns = Turns("revision_id")
_task_turns = Turns("candidate_id")


def dispatch() -> None:
    _dispatch_runs(Run.objects.unfinished().filter(engine_version=ENGINE_VERSION))
    tasks = Task.objects.filter(finished_at=None)
    if is_hurried():
        # A saved edit queues its own evaluation, which would compete with the run and its page.
        tasks = tasks.filter(created_at__lt=timezone.now() - timedelta(seconds=PATIENCE_SECONDS))
    # Most rounds find none, and working out whose turn it is costs far more than seeing that.
    if tasks.exists():
        _dispatch_tasks(tasks)


def _dispatch_runs(runs: QuerySet[Run]) -> None:
    for ids in _by_candidate(_run_turns.next_round(runs)):
        for run_id, cause in _enqueue(QUEUE, run_workflow, ids, WAITING_RUNS).items():
            if run := runs.filter(pk=run_id).first():
                fail(run, cause)


def _dispatch_tasks(tasks: QuerySet[Task]) -> None:
    for ids in _task_turns.next_round(tasks.exclude(_has_to_wait(tasks))).values():
        for task_id, cause in _enqueue(TASK_QUEUE, task_workflow, ids, WAITING_TASKS).items():
            tasks.filter(pk=task_id).update(started_at=timezone.now(), finished_at=timezone.now(), error=cause)


def _has_to_wait(tasks: QuerySet[Task]) -> Q:
    """Tasks take turns if, side by side, they would do the same work or pay for the same calls to a model."""
    ahead = tasks.filter(Q(started_at__isnull=False) | Q(created_at__lt=OuterRef("created_at")))
    same_subject = Exists(ahead.filter(subject=OuterRef("subject")))
    shares_replies = Q(name__in=SHARING_REPLIES)
    same_replies = shares_replies & Exists(ahead.filter(shares_replies, candidate=OuterRef("candidate")))
    return Q(started_at=None) & (same_replies | same_subject)


def _by_candidate(ids_by_revision: dict[object, list[str]]) -> Iterable[list[str]]:
    if len(ids_by_revision) < 2:
        return ids_by_revision.values()
    ids: dict[object, list[str]] = defaultdict(list)
    for revision, candidate in Revision.objects.filter(pk__in=list(ids_by_revision)).values_list("pk", "candidate_id"):
        ids[candidate] += ids_by_revision[revision]
    return ids.values()


def _enqueue(queue: str, workflow: Callable[[str], None], ids: list[str], most_waiting: int) -> dict[str, str]:
    """Top up one candidate's workflows. Return the rows whose workflow has ended, with a cause for unfinished ones."""
    known = DBOS.list_workflows(workflow_ids=ids, load_input=False, load_output=False)
    statuses = {found.workflow_id: found.status for found in known}
    room = max(0, most_waiting - list(statuses.values()).count("ENQUEUED"))
    for row_id in [row_id for row_id in ids if row_id not in statuses][:room]:
        # Two workers may both get here. DBOS keeps one workflow for an id.
        with SetWorkflowID(row_id):
            DBOS.enqueue_workflow(queue, workflow, row_id)
    DBOS.wake_queue(queue)
    return {
        row_id: f"The queue ended this with no result ({status}). The server's log says why."
        for row_id, status in statuses.items()
        if status not in ("ENQUEUED", "PENDING")
    }
