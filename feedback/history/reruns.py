"""Bringing a candidate's unsent jobs up to the current revision, a short batch at a time."""

from dataclasses import dataclass
from datetime import date

from django.db import transaction
from django.db.models import Q, QuerySet

from feedback.history.replay import would_change
from hermes_resume.jobs.models import JobPosting, Shelf
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import out_of_date_runs
from hermes_resume.runs.submit import rerun
from pool.models import Candidate
from pool.revisions import current_revision

# A batch ends at whichever comes first. A resume costs two replays, and a skip none.
JOBS_A_BATCH = 100
RESUMES_A_BATCH = 12


@dataclass
class Batch:
    queued: int = 0
    # Resumes that would come out the same. They keep their runs, and so their acceptances.
    unchanged: int = 0
    # Runs that are still being made from an earlier revision.
    unfinished: int = 0
    # The job that the next batch starts after, or None when every job has been looked at.
    resume_after: JobPosting | None = None


def rerun_affected(candidate: Candidate, *, today: date, after: JobPosting | None = None) -> Batch:
    """Queue the skipped jobs and the resumes that would change, newest first. Safe to call twice."""
    current = current_revision(candidate)
    # Rejecting a model's wording makes no revision, so its runs can be out of date on the current one.
    worded = _unsent(candidate).filter(latest_run__revision=current, latest_run__calls__isnull=False)
    rejected = out_of_date_runs(worded.values_list("latest_run", flat=True))
    behind = ~Q(latest_run__revision=current) | Q(latest_run__in=rejected)
    jobs = _unsent(candidate).filter(behind).order_by("-created_at", "-pk")
    if after:
        jobs = jobs.filter(Q(created_at__lt=after.created_at) | Q(pk__lt=after.pk), created_at__lte=after.created_at)
    jobs = jobs.select_related("latest_run__revision").defer(
        "latest_run__report_json", "latest_run__revision__inputs_json", "latest_run__revision__edits_json"
    )
    batch, resumes = Batch(), 0
    for count, job in enumerate(jobs[:JOBS_A_BATCH], 1):
        run = job.latest_run
        if run is None or run.finished_at is None:
            batch.unfinished += 1
        elif run.status in (Run.Status.SKIPPED, Run.Status.FAILED):
            batch.queued += _queue(candidate, run, today)
        else:
            resumes += 1
            if would_change(run, current, today=today):
                batch.queued += _queue(candidate, run, today)
            else:
                batch.unchanged += 1
        if count == JOBS_A_BATCH or resumes == RESUMES_A_BATCH:
            batch.resume_after = job
            break
    return batch


def held_for_confirming(candidate: Candidate) -> QuerySet[JobPosting]:
    """The unsent jobs that an earlier revision held for lines that nobody had confirmed, or for a doubt."""
    # Searching the reports' text spares parsing them all. A user's own quotation marks are escaped there.
    lines, doubts = (
        Q(latest_run__report_json__contains=f'{{"check":"{check}","passed":false') for check in ("confirmed", "doubts")
    )
    held = _unsent(candidate).filter(lines | doubts, status=Run.Status.HELD)
    return held.exclude(latest_run__revision=current_revision(candidate))


@transaction.atomic
def rerun_held_batch(candidate: Candidate, *, today: date) -> bool:
    """Queue one batch, and return whether more are left.

    It is one transaction, or queueing each job would wait for the worker that is running the one before.
    """
    jobs = held_for_confirming(candidate).order_by("-created_at")
    for run in Run.objects.filter(pk__in=list(jobs.values_list("latest_run", flat=True)[:JOBS_A_BATCH])):
        _queue(candidate, run, today)
    return jobs.exists()


def _unsent(candidate: Candidate) -> QuerySet[JobPosting]:
    return candidate.postings.filter(shelf=Shelf.ACTIVE, stage="", sent_run=None, latest_run__isnull=False)


@transaction.atomic
def _queue(candidate: Candidate, run: Run, today: date) -> bool:
    """False if someone has rerun the job or applied for it in the meantime."""
    job = _unsent(candidate).select_for_update(no_key=True).filter(latest_run=run).first()
    if job:
        rerun(job, today=today, force=run.options.force)
    return job is not None
