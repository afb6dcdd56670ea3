"""Starts and stops everything that turns queued runs into finished ones."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import quote, urlencode

from dbos import DBOS
from dbos import error as queue_errors
from django.conf import settings
from django.db import Error, connection
from django.utils import timezone
from sqlalchemy.exc import DBAPIError

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.llm.endpoint import calls_at_once, configured_model
from hermes_resume.engine.render.printing import renderer_problem
from hermes_resume.queue.worker import dropped, leases, workflows
from hermes_resume.queue.worker.catalog import find_due_work
from hermes_resume.queue.worker.dispatch import QUEUE, TASK_QUEUE, dispatch
from hermes_resume.queue.worker.upgrade import forget_outdated_workflows, replace_outdated_runs
from hermes_resume.runs.awaited import wake_dispatcher
from pool.errors import UserError

# Beside those that wait for the model, so that no process idles meanwhile.
_RUNS_IN_THE_ENGINE = 4
_TASKS_AT_ONCE = 2
# PostgreSQL allows 100 connections by default, for all machines together.
_QUEUE_CONNECTIONS = 8
_DUE_WORK_EVERY_SECONDS = 2
_DISPATCH_EVERY_SECONDS = 0.1
_LONGEST_WAIT_FOR_ROOM_SECONDS = 1
_PAUSE_AFTER_ERROR_SECONDS = 2
_STOP_SECONDS = 2

logger = logging.getLogger(__name__)


@contextmanager
def working(executor_id: str, processes: int | None = None) -> Iterator[None]:
    """Work in the background until the block ends. Runs in flight then stay in the queue for the next worker."""
    # A bad setting stops the start, instead of every run.
    configured_model()
    if processes:
        workflows.processes = workflows.engine_processes(processes)
    with ExitStack() as stack:
        stack.enter_context(workflows.processes)
        with _explaining_a_failed_start():
            replace_outdated_runs()
            lease = stack.enter_context(leases.Lease(executor_id))
            # At once, since the queue can take longer to start than a lease lasts.
            stack.enter_context(_repeating(lease.tend, leases.RENEW_EVERY_SECONDS))
            stack.enter_context(_queue(executor_id, max(processes or 0, _RUNS_IN_THE_ENGINE) + calls_at_once()))
            forget_outdated_workflows()
        # This also waits for a warm process. After the first dispatch, it would wait behind a backlog too.
        if problem := workflows.processes.call(renderer_problem):
            logger.warning(problem)
        # From here on, this thread only waits.
        connection.close()
        stack.enter_context(_repeating(dropped.resume_dropped, dropped.LOOK_EVERY_SECONDS))
        stack.enter_context(_repeating(_dispatch_when_there_is_room, _DISPATCH_EVERY_SECONDS, wake_dispatcher))
        stack.enter_context(_repeating(leases.take_over_work_without_a_lease, leases.TAKE_OVER_EVERY_SECONDS))
        stack.enter_context(_repeating(lambda: find_due_work(timezone.now()), _DUE_WORK_EVERY_SECONDS))
        # Stopping the engine first makes a stop prompt, however long the queue takes to wind down.
        stack.push(workflows.processes)
        yield


@contextmanager
def _explaining_a_failed_start() -> Iterator[None]:
    try:
        yield
    except (Error, DBAPIError) as error:
        cause = str(error).partition("\n")[0]
        raise UserError(f"The worker couldn't start, because the database failed: {cause}") from None


@contextmanager
def _queue(executor_id: str, runs_at_once: int) -> Iterator[None]:
    DBOS(
        config={
            "name": "hermes-resume",
            "system_database_url": queue_url(),
            "dbos_system_schema": "dbos",
            "sys_db_pool_size": _QUEUE_CONNECTIONS,
            # DBOS resumes only workflows of this version. Left to itself, it would change it with any edit of the code.
            "application_version": ENGINE_VERSION,
            "executor_id": executor_id,
            "enable_otlp": False,
            "log_level": "WARNING",
        }
    )
    DBOS.logger.addFilter(_is_not_about_erased_work)
    try:
        DBOS.launch()
        DBOS.register_queue(QUEUE, worker_concurrency=runs_at_once, on_conflict="always_update")
        DBOS.register_queue(TASK_QUEUE, worker_concurrency=_TASKS_AT_ONCE, on_conflict="always_update")
        yield
    finally:
        DBOS.destroy()


def _is_not_about_erased_work(record: logging.LogRecord) -> bool:
    """Erasing a candidate deletes their workflows, even those in flight, which DBOS takes for a fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], queue_errors.DBOSNonExistentWorkflowError))


def queue_url() -> str:
    if connection.vendor == "postgresql":
        # From Django's reading of the URL, so that the two can't differ about a password or a socket's folder.
        database = connection.settings_dict
        parts = {name.lower(): database[name] for name in ("HOST", "PORT", "USER", "PASSWORD") if database[name]}
        return f"postgresql:///{quote(database['NAME'])}?{urlencode(parts | database['OPTIONS'])}"
    path = settings.DATA_DIR / "queue.sqlite3"
    # DBOS leaves SQLite's default journal on, in which readers and writers block each other.
    with closing(sqlite3.connect(path, timeout=30)) as queue:
        queue.execute("PRAGMA journal_mode=WAL")
    return f"sqlite:///{quote(str(path))}"


def _dispatch_when_there_is_room() -> None:
    """A round costs much the same for eight runs as for one, so a busy worker takes them several at a time."""
    workflows.processes.wait_for_room(_LONGEST_WAIT_FOR_ROOM_SECONDS)
    dispatch()


@contextmanager
def _repeating(task: Callable[[], None], seconds: float, sooner: threading.Event | None = None) -> Iterator[None]:
    stop, wake = threading.Event(), sooner or threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            try:
                task()
            except Exception:
                logger.exception("The worker met an error, and will try again.")
                connection.close()
                stop.wait(_PAUSE_AFTER_ERROR_SECONDS)
            wake.wait(seconds)
            wake.clear()
        connection.close()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        wake.set()
        # DBOS waits without end for a database that is away.
        thread.join(_STOP_SECONDS)
