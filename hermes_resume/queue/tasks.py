"""Queueing, repeating and running tasks.

Queueing a task is writing its row, so it commits or vanishes with the change that called for it.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from hermes_resume.queue.models import Schedule, Task
from hermes_resume.queue.outages import is_outage
from hermes_resume.queue.work import WORK_BY_NAME, Call, Work, name_of
from pool.errors import UserError
from pool.models import Candidate

logger = logging.getLogger(__name__)


def queue_task(work: Work, candidate: Candidate | None, subject: object) -> Task:
    return queue_by_name(name_of(work), candidate, str(subject))


@transaction.atomic
def queue_by_name(name: str, candidate: Candidate | None, subject: str) -> Task:
    """If the same task is still waiting, that one is returned and no new one is made."""
    # The lock keeps it from starting before the change that calls for it is committed, which it would then miss.
    return Task.objects.select_for_update().get_or_create(
        name=name, subject=subject, started_at=None, defaults={"candidate": candidate}
    )[0]


def latest_task(work: Work, subject: object) -> Task | None:
    return Task.objects.filter(name=name_of(work), subject=str(subject)).order_by("-created_at").first()


def task_under_way(work: Work, subject: object) -> Task | None:
    """How a task's function finds its own row, since only one task about a subject runs at a time."""
    unfinished = Task.objects.filter(name=name_of(work), subject=str(subject), finished_at=None)
    return unfinished.exclude(started_at=None).first()


def carry_out(task_id: str, call: Call) -> None:
    unfinished = Task.objects.filter(pk=task_id, finished_at=None)
    unfinished.filter(started_at=None).update(started_at=timezone.now())
    if (task := unfinished.first()) is None:
        return
    error = ""
    try:
        WORK_BY_NAME[task.name](task.subject, call)
    except UserError as refusal:
        error = str(refusal)
    except Exception as fault:
        if is_outage(fault):
            # That is no fault of the task's: the worker tries it again.
            raise
        if not unfinished.exists():
            # Its candidate was erased meanwhile.
            return
        logger.exception("Task %s failed", task.pk)
        error = f"It stopped with {type(fault).__name__}. The server's log has the details."
    unfinished.update(finished_at=timezone.now(), error=error)


def set_schedule(
    work: Work, candidate: Candidate, subject: object, *, every: timedelta, next_at: datetime | None
) -> Schedule:
    """With no `next_at`, it is paused."""
    values = {"candidate": candidate, "every": every, "next_at": next_at}
    return Schedule.objects.update_or_create(name=name_of(work), subject=str(subject), defaults=values)[0]


def schedule_of(work: Work, subject: object) -> Schedule | None:
    return Schedule.objects.filter(name=name_of(work), subject=str(subject)).first()


def queue_due_tasks(now: datetime) -> None:
    """Turns that were missed while no worker ran count as one."""
    for due in Schedule.objects.filter(next_at__lte=now).select_related("candidate"):
        with transaction.atomic():
            # Of several workers that find it due, only one moves it on.
            if Schedule.objects.filter(pk=due.pk, next_at=due.next_at).update(next_at=now + due.every):
                queue_by_name(due.name, due.candidate, due.subject)
