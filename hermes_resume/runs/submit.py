"""Queueing a run is writing its row. A worker finds it there, so nothing is lost when none is running."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.endpoint import configured_model
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.language.likeness import available_likeness
from hermes_resume.runs.details import details_of
from hermes_resume.runs.fingerprint import fingerprint
from hermes_resume.runs.models import WAITING, Intake, JobPosting, Run, Shelf
from hermes_resume.runs.standing import changing, copy_standing
from hermes_resume.runs.wording import decisions_to_pin
from pool.errors import ConflictError
from pool.models import Candidate, Revision
from pool.revisions import current_revision

WAITING_A_BATCH = 100


class DuplicatePostingError(ConflictError):
    def __init__(self, posting: JobPosting) -> None:
        super().__init__(f"This posting already exists, as {posting.id}.")
        self.posting = posting


def runs_on_arrival(candidate: Candidate) -> bool:
    return not Intake.objects.filter(candidate=candidate, run_on_arrival=False).exists()


def set_run_on_arrival(candidate: Candidate, run_on_arrival: bool) -> None:
    """Jobs that already wait go on waiting."""
    Intake.objects.update_or_create(candidate=candidate, defaults={"run_on_arrival": run_on_arrival})


@transaction.atomic
def receive_posting(
    candidate: Candidate, posting: Posting, *, today: date, corrections: Mapping[str, str] | None = None
) -> JobPosting:
    """Take in a posting as the candidate's setting says. `latest_run` is None if it was left waiting."""
    job_posting = _store(candidate, posting, corrections or {})
    if runs_on_arrival(candidate):
        rerun(job_posting, today=today)
    else:
        copy_standing(job_posting)
    job_posting.refresh_from_db()
    return job_posting


@transaction.atomic
def submit_posting(candidate: Candidate, posting: Posting, *, today: date) -> Run:
    """Take in a posting and run it, whatever the candidate's setting."""
    return rerun(_store(candidate, posting, {}), today=today)


def _store(candidate: Candidate, posting: Posting, corrections: Mapping[str, str]) -> JobPosting:
    digest, details = fingerprint(posting), details_of(posting.corrected(corrections))
    if known := candidate.postings.filter(read_fingerprint=details["read_fingerprint"])[:1]:
        raise DuplicatePostingError(candidate.postings.filter(fingerprint=digest).first() or known[0])
    try:
        with transaction.atomic():
            return JobPosting.objects.create(
                candidate=candidate,
                value_json=posting.model_dump_json(),
                fingerprint=digest,
                corrections=dict(corrections),
                closed_at=timezone.now() if posting.has_expired(timezone.localdate()) else None,
                **details,
            )
    except IntegrityError:
        if first := JobPosting.objects.filter(candidate=candidate, fingerprint=digest).first():
            raise DuplicatePostingError(first) from None
        raise


def mark_used(job_posting: JobPosting) -> None:
    """One statement both tests and sets it, so of two agents that ask at once, only one gets the posting."""
    if not JobPosting.objects.filter(pk=job_posting.pk, is_used=False).update(is_used=True):
        raise ConflictError("This job description is already used.")
    job_posting.is_used = True


def waiting_jobs(candidate: Candidate) -> QuerySet[JobPosting]:
    still_open = candidate.postings.filter(replaced_by=None, closed_at=None)
    return still_open.filter(shelf=Shelf.ACTIVE, status=WAITING).order_by("created_at", "id")


@transaction.atomic
def first_run(job_posting: JobPosting, *, today: date) -> Run:
    """Run a waiting job once, however many people ask at the same time."""
    locked = JobPosting.objects.select_for_update(no_key=True).get(pk=job_posting.pk)
    if locked.latest_run_id:
        raise ConflictError("This job has been run already.")
    return rerun(locked, today=today)


@transaction.atomic
def run_waiting(candidate: Candidate, *, today: date) -> int:
    """Queue a batch of the jobs that have waited longest, and return how many.

    In one transaction, or each job would wait for the write lock behind the worker that runs the one before.
    """
    queued = 0
    for job_posting in waiting_jobs(candidate).defer("value_json")[:WAITING_A_BATCH]:
        with suppress(ConflictError):
            first_run(job_posting, today=today)
            queued += 1
    return queued


def rerun(job_posting: JobPosting, *, today: date, force: bool = False, without_model: bool = False) -> Run:
    """Queue a run on the candidate's current revision. `force` makes a resume even if screening says skip."""
    options = RunOptions(as_of=today, force=force, model=None if without_model else configured_model())
    return queue_run(job_posting, current_revision(job_posting.candidate), options)


def queue_run(job_posting: JobPosting, revision: Revision, options: RunOptions) -> Run:
    """The decisions on wording that stand now are pinned, in place of any that `options` has."""
    likeness = available_likeness(options.likeness)
    with changing(job_posting.pk) as locked:
        wording = decisions_to_pin(job_posting, revision) if options.model else ()
        run = Run.objects.create(
            posting=job_posting,
            revision=revision,
            options_json=options.model_copy(update={"wording": wording, "likeness": likeness}).model_dump_json(),
            corrections=locked.corrections,
            engine_version=ENGINE_VERSION,
        )
        locked.latest_run = job_posting.latest_run = run
    return run
