"""Running the follow-up checks: hourly from an approval, until none is left open."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.replies import replies_since
from feedback.follow_up.lessons import measure_lessons
from feedback.follow_up.verifying import unsettled, verify
from hermes_resume.queue.tasks import queue_task, schedule_of, set_schedule, task_under_way
from hermes_resume.queue.work import Call, named_task
from pool.models import Candidate
from pool.revisions import locked_revision

EVERY = timedelta(hours=1)


def follow_up(candidate: Candidate, call: Call, budget: Budget | None = None) -> None:
    """Check the approved changes and measure the lessons. This may make proposals, but never changes the set-up.

    `budget` is a sweep's, which it shares with the proposers.
    """
    budget = budget or Budget()
    for revision in unsettled(candidate):
        verify(revision, call, budget)
    measure_lessons(candidate, call, budget)


def schedule_follow_up(candidate: Candidate) -> None:
    schedule = schedule_of(check, candidate.pk)
    if schedule is None or schedule.next_at is None:
        set_schedule(check, candidate, candidate.pk, every=EVERY, next_at=timezone.now() + EVERY)


def check_now(candidate: Candidate) -> None:
    queue_task(check, candidate, candidate.pk)


@named_task("follow_up", shares_replies=True)
def check(candidate_id: str, call: Call) -> None:
    candidate = Candidate.objects.get(pk=candidate_id)
    task = task_under_way(check, candidate_id)
    paid = replies_since(candidate, task.started_at) if task and task.started_at else []
    follow_up(candidate, call, Budget(paid))
    with transaction.atomic():
        # An approval takes the same lock, so none can arrive between this query and the pause.
        locked_revision(candidate)
        if not unsettled(candidate).exists():
            set_schedule(check, candidate, candidate.pk, every=EVERY, next_at=None)
