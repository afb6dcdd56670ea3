"""Runs and tasks as DBOS workflows. Only ids cross them, which keeps personal data out of the queue's tables."""

import logging
import os
from collections.abc import Callable

from dbos import DBOS
from django.db import connection

from hermes_resume.background.calling import Call, Result
from hermes_resume.background.outages import explain_outage, is_outage
from hermes_resume.background.tasks import carry_out
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.runs import steps
from hermes_resume.runs.dropped import in_hand
from hermes_resume.runs.processes import ProcessPool
from hermes_resume.runs.warm_up import warm_up

# DBOS resumes only workflows of its own version, and replays their steps by position. So adding, removing or
# reordering a step needs a new engine version, which has unfinished runs replaced.
APPLICATION_VERSION = f"engine-{ENGINE_VERSION}"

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
        if _screen(run_id) and _reword(run_id):
            _render(run_id)


# The steps record the engine's failures themselves, and wait for the database. These retries are for anything else.
@DBOS.step(name="screen", retries_allowed=True, max_attempts=5)
def _screen(run_id: str) -> bool:
    return _outlasting_outages(steps.screen, run_id)


@DBOS.step(name="reword", retries_allowed=True, max_attempts=5)
def _reword(run_id: str) -> bool:
    return _outlasting_outages(steps.reword, run_id)


@DBOS.step(name="render", retries_allowed=True, max_attempts=5)
def _render(run_id: str) -> None:
    _outlasting_outages(steps.render, run_id)


@DBOS.workflow(name="task")
def task_workflow(task_id: str) -> None:
    with in_hand(task_id):
        _carry_out(task_id)


@DBOS.step(name="carry_out", retries_allowed=True, max_attempts=5)
def _carry_out(task_id: str) -> None:
    _outlasting_outages(carry_out, task_id)


def _outlasting_outages(step: Callable[[str, Call], Result], row_id: str) -> Result:
    """A database that is away or full is no fault of the work's, so it is waited for, however long that takes."""
    pause = _FIRST_PAUSE_SECONDS
    while True:
        try:
            return step(row_id, processes.call)
        except Exception as error:
            if not is_outage(error):
                raise
            if pause == _FIRST_PAUSE_SECONDS:
                logger.warning("%s waits for the database. %s", row_id, explain_outage(error))
        finally:
            # Django closes a thread's connection only at the end of a request.
            connection.close()
        processes.pause(pause)
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
