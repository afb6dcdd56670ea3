"""Taking a posting in: once, however often it is seen, and beside its old text when that has changed."""

from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db import transaction

from hermes_resume.engine.values.posting import Posting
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


def take(candidate: Candidate, posting: Posting, *, today: date) -> Taken:
    try:
        return Taken(receive_posting(candidate, posting, today=today), is_new=True)
    except DuplicatePostingError as duplicate:
        return Taken(duplicate.posting, is_new=False)


@transaction.atomic
def take_listed(candidate: Candidate, key: str, posting: Posting, *, today: date, board: Board | None = None) -> Taken:
    taken = take(candidate, posting, today=today)
    listings = Listing.objects.select_for_update()
    listing, _ = listings.get_or_create(candidate=candidate, key=key, defaults={"posting": taken.posting})
    old_id = listing.posting_id
    listing.posting, listing.board = taken.posting, board or listing.board
    listing.save()
    if taken.posting.replaced_by_id:
        # The job has gone back to an earlier text.
        _set_replacement(taken.posting.pk, None)
    changed = old_id != taken.posting.pk
    # Two listings may have shared the old text, which then still stands for the other.
    if changed and not Listing.objects.filter(posting=old_id).exists():
        _set_replacement(old_id, taken.posting)
    return Taken(taken.posting, taken.is_new, changed)


def _set_replacement(posting_id: UUID, replacement: JobPosting | None) -> None:
    with changing(posting_id) as job:
        job.replaced_by = replacement
        job.save(update_fields=["replaced_by"])
