"""Taking a posting in: once, however often it is seen, and beside its old text when that has changed."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from django.db import transaction

from hermes_resume.engine.posting_parts import without_terms
from hermes_resume.engine.values.posting import Posting
from hermes_resume.runs.editing import checked, correct_job
from hermes_resume.runs.fingerprint import fingerprint
from hermes_resume.runs.models import JobPosting
from hermes_resume.runs.standing import changing
from hermes_resume.runs.submit import DuplicatePostingError, receive_posting
from hermes_resume.sources.models import Board, Listing
from pool.models import Candidate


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
