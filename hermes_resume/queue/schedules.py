from datetime import datetime, timedelta

from django.db import transaction

from hermes_resume.queue.models import Schedule
from hermes_resume.queue.tasks import queue_by_name
from hermes_resume.queue.work import Work, name_of
from pool.models import Candidate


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
