"""When sweeps run: on demand, or on a schedule that an operator has set."""

from datetime import datetime, timedelta

from feedback.sweep.sweeping import sweep_task
from hermes_resume.queue.models import Schedule, Task
from hermes_resume.queue.schedules import schedule_of, set_schedule
from hermes_resume.queue.tasks import latest_task, queue_task
from pool.models import Candidate

MOST_HOURS = 24 * 31


def queue_sweep(candidate: Candidate) -> Task:
    return queue_task(sweep_task, candidate, candidate.pk)


def last_sweep_task(candidate: Candidate) -> Task | None:
    return latest_task(sweep_task, candidate.pk)


def sweep_schedule(candidate: Candidate) -> Schedule | None:
    return schedule_of(sweep_task, candidate.pk)


def schedule_sweeps(candidate: Candidate, *, hours: int, paused: bool, now: datetime) -> Schedule:
    every = timedelta(hours=hours)
    return set_schedule(sweep_task, candidate, candidate.pk, every=every, next_at=None if paused else now + every)
