"""An approval sets the worker to follow it up, so that no sweep is needed."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from feedback.judging.budget import Budget
from feedback.replies import replies_since
from hermes_resume.background.calling import Call
from hermes_resume.background.schedules import schedule_of, set_schedule
from hermes_resume.background.tasks import queue_task, task_under_way
from pool.models import Candidate
from pool.revisions import locked_revision

EVERY = timedelta(hours=1)


def keep_watch(candidate: Candidate) -> None:
    schedule = schedule_of(check, candidate.pk)
    if schedule is None or schedule.next_at is None:
        set_schedule(check, candidate, candidate.pk, every=EVERY, next_at=timezone.now() + EVERY)


def check_now(candidate: Candidate) -> None:
    queue_task(check, candidate, candidate.pk)


def check(candidate_id: str, call: Call) -> None:
    # Imported late: approving a proposal sets this schedule, and following up makes proposals.
    from feedback.afterwards.following import follow_up
    from feedback.afterwards.verifying import unsettled

    candidate = Candidate.objects.get(pk=candidate_id)
    task = task_under_way(check, candidate_id)
    paid = replies_since(candidate, task.started_at) if task and task.started_at else []
    follow_up(candidate, call, Budget(paid))
    with transaction.atomic():
        # Under the lock that an approval holds, so that none slips in between the look and the pause.
        locked_revision(candidate)
        if not unsettled(candidate).exists():
            set_schedule(check, candidate, candidate.pk, every=EVERY, next_at=None)
