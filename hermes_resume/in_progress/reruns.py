"""Rerunning a candidate's affected jobs in the background. Each batch is a task, so that other tasks get their turn."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from feedback.history.reruns import rerun_affected, rerun_held_batch
from hermes_resume.in_progress.models import RerunTally
from hermes_resume.queue.tasks import latest_task, queue_task
from hermes_resume.queue.work import Call, named_task
from pool.models import Candidate
from pool.revisions import current_revision, locked_revision


class RerunState(NamedTuple):
    # None if there has been no rerun since the set-up last changed.
    tally: RerunTally | None = None
    is_running: bool = False
    error: str = ""


@transaction.atomic
def start_rerun(candidate: Candidate) -> None:
    """One that is under way gives way to this one, which starts from the newest job and queues none twice."""
    revision = locked_revision(candidate)
    RerunTally.objects.filter(candidate=candidate).delete()
    queue_task(rerun_a_batch, candidate, RerunTally.objects.create(candidate=candidate, revision=revision).pk)


@named_task("rerun_affected")
def rerun_a_batch(tally_id: str, call: Call) -> None:
    unfinished = RerunTally.objects.filter(pk=tally_id, is_finished=False)
    if (tally := unfinished.first()) is None:
        return
    batch = rerun_affected(tally.candidate, today=timezone.localdate(), after=tally.last_job)
    with transaction.atomic():
        # A batch that is done twice counts once.
        is_counted = unfinished.filter(last_job=tally.last_job).update(
            queued=F("queued") + batch.queued,
            unchanged=F("unchanged") + batch.unchanged,
            unfinished=F("unfinished") + batch.unfinished,
            last_job=batch.resume_after,
            is_finished=batch.resume_after is None,
        )
        if is_counted and batch.resume_after:
            queue_task(rerun_a_batch, tally.candidate, tally_id)


@transaction.atomic
def rerun_held(candidate: Candidate) -> None:
    """The first batch is queued at once, so that the list of jobs shows it."""
    if rerun_held_batch(candidate, today=timezone.localdate()):
        queue_task(rerun_more_held, candidate, candidate.pk)


@named_task("rerun_held")
def rerun_more_held(candidate_id: str, call: Call) -> None:
    rerun_held(Candidate.objects.get(pk=candidate_id))


def rerun_state(candidate: Candidate) -> RerunState:
    tally = RerunTally.objects.filter(candidate=candidate).first()
    if tally is None:
        return RerunState()
    task = latest_task(rerun_a_batch, tally.pk)
    error = task.error if task else ""
    if not tally.is_finished and not error:
        return RerunState(tally, is_running=True)
    return RerunState(tally, error=error) if tally.revision_id == current_revision(candidate).pk else RerunState()
