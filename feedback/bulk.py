"""One action on several jobs. Those that it doesn't suit are left as they are, and the rest go ahead."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import TextChoices

from feedback.signing import agree_with_skip
from hermes_resume.runs.models import JobPosting, Run, Shelf
from hermes_resume.runs.submit import rerun
from hermes_resume.runs.tracking import mark_applied, shelve
from pool.errors import UserError


class Action(TextChoices):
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


def _act(action: Action, run: Run, person: User, today: date) -> None:
    match action:
        case Action.RERUN:
            latest = run.posting.latest_run or run
            if not latest.finished_at:
                raise UserError("It is being worked on already.")
            rerun(run.posting, today=today, force=latest.options.force)
        case Action.APPLY:
            mark_applied(run.posting, run, on=today, today=today, author=person.username)
        case Action.AGREE:
            agree_with_skip(run, person)
        case Action.ARCHIVE:
            shelve(run.posting, Shelf.ARCHIVED)
        case Action.RESTORE:
            shelve(run.posting, Shelf.ACTIVE)
