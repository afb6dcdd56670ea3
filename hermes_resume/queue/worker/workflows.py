"""Runs and tasks as DBOS workflows. Only ids cross them, which keeps personal data out of the queue's tables.

Each is a single step. What must not be repeated, a model's reply or a result, is saved in the work's own rows.
"""

import os
from collections.abc import Callable

from dbos import DBOS
from django.db import close_old_connections, connection

from hermes_resume.queue.outages import outlasting_outages
from hermes_resume.queue.processes import ProcessPool
from hermes_resume.queue.tasks import carry_out
from hermes_resume.queue.work import Call
from hermes_resume.queue.worker.dropped import in_hand
from hermes_resume.queue.worker.warm_up import warm_up
from hermes_resume.runs.work import work_on


def engine_processes(count: int) -> ProcessPool:
    return ProcessPool(count, warm_up=warm_up, time_limit=60)


# The worker starts and stops these.
processes = engine_processes(min(os.cpu_count() or 1, 4))


class WorkFailedError(Exception):
    """The queue stores a step's exception. This stands in for the real one, whose text may quote personal data."""


@DBOS.workflow(name="run")
def run_workflow(run_id: str) -> None:
    with in_hand(run_id):
        _step(work_on, run_id)


@DBOS.workflow(name="task")
def task_workflow(task_id: str) -> None:
    with in_hand(task_id):
        _step(carry_out, task_id)


# The work records the engine's failures itself, and the database is waited for. These retries are for anything else.
@DBOS.step(name="work", retries_allowed=True, max_attempts=5)
def _step(work: Callable[[str, Call], None], row_id: str) -> None:
    # As at the start of a request: the thread keeps its connection for as long as that is sound.
    close_old_connections()
    try:
        outlasting_outages(lambda: work(row_id, processes.call), processes.pause)
    except Exception as error:
        connection.close()
        raise WorkFailedError(type(error).__name__) from error
