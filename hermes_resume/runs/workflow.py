"""Runs and tasks as DBOS workflows. Only ids cross them, which keeps personal data out of the queue's tables.

Each is a single step. What must not be repeated, a model's reply or a result, is saved in the work's own rows.
"""

import logging
import os
from collections.abc import Callable

from dbos import DBOS
from django.db import close_old_connections, connection

from hermes_resume.background.calling import Call
from hermes_resume.background.outages import explain_outage, is_outage
from hermes_resume.background.tasks import carry_out
from hermes_resume.runs.dropped import in_hand
from hermes_resume.runs.processes import ProcessPool
from hermes_resume.runs.warm_up import warm_up
from hermes_resume.runs.work import work_on

_FIRST_PAUSE_SECONDS = 0.25
_LONGEST_PAUSE_SECONDS = 10

logger = logging.getLogger(__name__)


def engine_processes(count: int) -> ProcessPool:
    return ProcessPool(count, warm_up=warm_up, time_limit=60)


# The worker starts and stops these.
processes = engine_processes(min(os.cpu_count() or 1, 4))


@DBOS.workflow(name="run")
def run_workflow(run_id: str) -> None:
    with in_hand(run_id):
        _outlasting_outages(work_on, run_id)


@DBOS.workflow(name="task")
def task_workflow(task_id: str) -> None:
    with in_hand(task_id):
        _outlasting_outages(carry_out, task_id)


# The work records the engine's failures itself, and the database is waited for. These retries are for anything else.
@DBOS.step(name="work", retries_allowed=True, max_attempts=5)
def _outlasting_outages(work: Callable[[str, Call], None], row_id: str) -> None:
    """A database that is away or full is no fault of the work's, so it is waited for, however long that takes."""
    pause = _FIRST_PAUSE_SECONDS
    while True:
        # As at the start of a request: the thread keeps its connection for as long as that is sound.
        close_old_connections()
        try:
            work(row_id, processes.call)
            return
        except Exception as error:
            connection.close()
            if not is_outage(error):
                raise
            if pause == _FIRST_PAUSE_SECONDS:
                logger.warning("%s waits for the database. %s", row_id, explain_outage(error))
        processes.pause(pause)
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
