"""One action on several jobs. Those that it doesn't suit are left as they are, and the rest go ahead."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import TextChoices

from feedback.reviews.signing import agree_with_skip
from hermes_resume.jobs.intake import first_run
from hermes_resume.jobs.models import JobPosting, Shelf
from hermes_resume.jobs.tracking import mark_applied, shelve
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun
from pool.errors import UserError


class Action(TextChoices):
    RUN = "run", "Queued"
    RERUN = "rerun", "Queued again"
    APPLY = "apply", "Marked as applied for today"
    AGREE = "agree", "Agreed with the skip"
    ARCHIVE = "archive", "Archived"
    RESTORE = "restore", "Restored"


class Refusal(NamedTuple):
    posting: JobPosting
    reason: str


def act_on_all(action: Action, runs: Iterable[Run], person: User, *, today: date) -> list[Refusal]:
    """Jobs are named by the run that the person saw, so that a later run is never taken for the one they meant."""
    refusals = []
    for run in runs:
        try:
            _act(action, run, person, today)
        except UserError as error:
            refusals.append(Refusal(run.posting, str(error)))
    return refusals


def act_on_waiting(action: Action, jobs: Iterable[JobPosting], *, today: date) -> list[Refusal]:
    """For the jobs that had no run when the person saw them."""
    refusals = []
    for job in jobs:
        try:
            _act_without_run(action, job, today)
        except UserError as error:
            refusals.append(Refusal(job, str(error)))
    return refusals


def _act_without_run(action: Action, job: JobPosting, today: date) -> None:
    match action:
        case Action.RUN | Action.RERUN:
            first_run(job, today=today)
        case Action.ARCHIVE:
            shelve(job, Shelf.ARCHIVED)
        case Action.RESTORE:
            shelve(job, Shelf.ACTIVE)
        case _:
            raise UserError("It is waiting to be run. Run it first.")


def _act(action: Action, run: Run, person: User, today: date) -> None:
    match action:
        case Action.RERUN:
            _rerun_once(run.posting, today)
        case Action.APPLY:
            mark_applied(run.posting, run, on=today, today=today, author=person.username)
        case Action.AGREE:
            agree_with_skip(run, person)
        case _:
            _act_without_run(action, run.posting, today)


@transaction.atomic
def _rerun_once(job: JobPosting, today: date) -> None:
    locked = JobPosting.objects.select_for_update(no_key=True).get(pk=job.pk)
    assert locked.latest_run is not None
    if not locked.latest_run.finished_at:
        raise UserError("It is being worked on already.")
    rerun(locked, today=today, force=locked.latest_run.options.force)
