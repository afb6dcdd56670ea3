"""Taking a posting in: once, however often it is seen, and beside its old text when that has changed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from hermes_resume.engine.posting.files.parts import without_terms
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.details import DuplicatePostingError, details_of
from hermes_resume.jobs.editing import checked, correct_job
from hermes_resume.jobs.fingerprint import fingerprint
from hermes_resume.jobs.models import WAITING, Board, Intake, JobPosting, Listing, Shelf
from hermes_resume.jobs.status import changing, refresh_status
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun
from pool.errors import ConflictError
from pool.models import Candidate

WAITING_A_BATCH = 100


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
        refresh_status(job_posting)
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


@dataclass(frozen=True)
class Taken:
    posting: JobPosting
    is_new: bool
    # Whether the job had another text when it was last seen.
    changed: bool = False


def take(candidate: Candidate, posting: Posting, *, today: date, corrections: dict[str, str] | None = None) -> Taken:
    try:
        return Taken(receive_posting(candidate, posting, today=today, corrections=corrections), is_new=True)
    except DuplicatePostingError as duplicate:
        return Taken(duplicate.posting, is_new=False)


@transaction.atomic
def take_listed(
    candidate: Candidate,
    key: str,
    posting: Posting,
    *,
    today: date,
    board: Board | None = None,
    typed: dict[str, str] | None = None,
) -> Taken:
    """What a person `typed` is a correction, so it never looks like the employer's edit."""
    listing, _ = Listing.objects.select_for_update().get_or_create(candidate=candidate, key=key)
    old, corrections = listing.posting, checked(typed or {})
    seen = fingerprint(posting)
    if old:
        if seen == listing.fingerprint or (not listing.fingerprint and _wording(old.arrived) == _wording(posting)):
            posting = old.arrived
        posting = posting.model_copy(update={"first_key": old.value.key})
        corrections = _still_apply(old, posting) | corrections
    taken = take(candidate, posting, today=today, corrections=corrections)
    job = taken.posting
    listing.posting, listing.board, listing.fingerprint = job, board or listing.board, seen
    listing.save()
    if job.replaced_by_id:
        # The job has gone back to an earlier text.
        with changing(job.pk) as locked:
            locked.replaced_by = job.replaced_by = None
            locked.save(update_fields=["replaced_by"])
    changed = old is not None and old != job
    # Two listings may have shared the old text, which then still stands for the other.
    if old and changed and not Listing.objects.filter(posting=old).exists():
        _replace(old, job)
    if corrections and not taken.is_new:
        # Another job may have these details already, and this one is then left as it is.
        with suppress(DuplicatePostingError):
            correct_job(job, corrections, today=today)
    job.refresh_from_db()
    return Taken(job, taken.is_new, changed)


def _wording(posting: Posting) -> str:
    """A fingerprint of what the employer wrote, without the place and terms that we put together from fields."""
    text = without_terms(posting.job_description)
    return fingerprint(Posting.model_construct(title=posting.title, job_description=text))


def _still_apply(old: JobPosting, posting: Posting) -> dict[str, str]:
    """A correction stands until the employer changes that very detail."""
    kept = old.corrections.items()
    return {name: text for name, text in kept if getattr(old.arrived, name) == getattr(posting, name)}


def _replace(earlier: JobPosting, later: JobPosting) -> None:
    """The application and the shelf belong to the job, so they move to its newest text."""
    with changing(later.pk) as new, changing(earlier.pk) as old:
        old.replaced_by = new
        old.save(update_fields=["replaced_by"])
        if not new.stage:
            old.steps.update(posting=new)
            new.sent_run_id, old.sent_run_id, new.shelf = old.sent_run_id, None, old.shelf
