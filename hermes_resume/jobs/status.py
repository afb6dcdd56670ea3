"""Where a job stands. Its runs, sign-offs and steps are the record; its own row holds a copy for lists to search."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db import transaction

from hermes_resume.jobs.models import SEARCH_LENGTH, WAITING, JobPosting, Pile, Review, Shelf, Stage
from hermes_resume.language.words import fold
from hermes_resume.runs.models import Run, SignOff, SignOffChoice
from hermes_resume.runs.out_of_date import why_out_of_date

_CHANGED_BY_CALLERS = ("latest_run", "sent_run", "shelf", "is_used")
_COPIED = ("status", "score", "review", "stage", "pile", "search_text")


@dataclass(frozen=True)
class SignOffs:
    """What people have said of one run's outcome."""

    run: Run
    sign_offs: list[SignOff]

    @property
    def needed(self) -> int:
        return self.run.revision.inputs.policy.gate.acceptances

    @property
    def acceptances(self) -> int:
        return sum(sign_off.verdict == SignOffChoice.ACCEPTED for sign_off in self.sign_offs)

    @property
    def review(self) -> str:
        if not self.run.outcome:
            return ""
        verdicts = {sign_off.verdict for sign_off in self.sign_offs}
        # One objection outweighs any number of acceptances.
        if SignOffChoice.SENT_BACK in verdicts:
            return Review.SENT_BACK
        if SignOffChoice.AGREED in verdicts:
            return Review.AGREED
        return Review.FIT_TO_SEND if self.acceptances and self.acceptances >= self.needed else Review.WAITING

    @cached_property
    def out_of_date(self) -> tuple[str, ...]:
        return why_out_of_date(self.run)

    @property
    def fit_to_send(self) -> bool:
        return self.review == Review.FIT_TO_SEND and not self.out_of_date


def tally(run: Run) -> SignOffs:
    sign_offs = SignOff.objects.filter(posting=run.posting_id, outcome=run.outcome).order_by("signed_at")
    return SignOffs(run, list(sign_offs) if run.outcome else [])


@contextmanager
def changing(posting_id: UUID) -> Iterator[JobPosting]:
    """Lock a job for any change to where it stands. Its row is saved afterwards, with the copied columns up to date."""
    with transaction.atomic():
        posting = JobPosting.objects.select_for_update(no_key=True).get(pk=posting_id)
        yield posting
        refresh_status(posting)


def refresh_status(posting: JobPosting) -> None:
    if posting.latest_run_id:
        run = Run.objects.defer("report_json").get(pk=posting.latest_run_id)
        posting.status = run.status
        posting.score = run.score or 0
        posting.review = tally(run).review
    else:
        posting.status = WAITING
    posting.stage = max(posting.steps.values_list("stage", flat=True), key=Stage.values.index, default="")
    posting.pile = _pile(posting)
    labels = (posting.company_name, posting.title, posting.location)
    posting.search_text = fold(" ".join(labels))[:SEARCH_LENGTH]
    posting.save(update_fields=[*_CHANGED_BY_CALLERS, *_COPIED])


def _pile(posting: JobPosting) -> str:
    # Nobody signs off a failed run, but it must not go unnoticed.
    needs_a_look = posting.review == Review.WAITING or posting.status == Run.Status.FAILED
    if not needs_a_look or posting.stage or posting.replaced_by_id or posting.shelf == Shelf.ARCHIVED:
        return ""
    return Pile.SKIPPED if posting.status == Run.Status.SKIPPED else Pile.RESUMES
