"""Runs and tasks as DBOS workflows. Only ids cross them, which keeps personal data out of the queue's tables."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from dbos import DBOS
from django.db import connection

from hermes_resume.background.tasks import carry_out
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.runs import steps
from hermes_resume.runs.processes import ProcessPool
from hermes_resume.runs.warm_up import warm_up

# DBOS resumes only workflows of its own version, and replays their steps by position. So adding, removing or
# reordering a step needs a new engine version, which has unfinished runs replaced.
APPLICATION_VERSION = f"engine-{ENGINE_VERSION}"

# The worker starts and stops these.
processes = ProcessPool(min(os.cpu_count() or 1, 4), warm_up=warm_up, time_limit=60)


@DBOS.workflow(name="run")
def run_workflow(run_id: str) -> None:
    if _screen(run_id) and _reword(run_id):
        _render(run_id)


# The steps record the engine's failures themselves. These retries are for a database that is away for a moment.
@DBOS.step(name="screen", retries_allowed=True, max_attempts=5)
def _screen(run_id: str) -> bool:
    with _own_connection():
        return steps.screen(run_id, processes.call)


@DBOS.step(name="reword", retries_allowed=True, max_attempts=5)
def _reword(run_id: str) -> bool:
    with _own_connection():
        return steps.reword(run_id, processes.call)


@DBOS.step(name="render", retries_allowed=True, max_attempts=5)
def _render(run_id: str) -> None:
    with _own_connection():
        steps.render(run_id, processes.call)


@DBOS.workflow(name="task")
def task_workflow(task_id: str) -> None:
    _carry_out(task_id)


@DBOS.step(name="carry_out", retries_allowed=True, max_attempts=5)
def _carry_out(task_id: str) -> None:
    with _own_connection():
        carry_out(task_id, processes.call)


@contextmanager
def _own_connection() -> Iterator[None]:
    """Django closes a thread's connection only at the end of a request."""
    try:
        yield
    finally:
        connection.close()
