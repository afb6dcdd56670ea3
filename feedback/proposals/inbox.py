"""What waits for an operator: proposals, questions, and remarks with no edit yet."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, Count, Q, QuerySet, When
from django.utils import timezone

from feedback.models import Feedback, Proposal, Verification
from feedback.sweep.questions import open_questions
from pool.errors import ConflictError
from pool.models import Candidate, undone_revisions

_MOST_COUNTED = 99


class Record(NamedTuple):
    """How one proposer's proposals have fared."""

    proposed: int = 0
    accepted: int = 0
    verified: int = 0
    reverted: int = 0
    rejected: int = 0

    @property
    def standing(self) -> float:
        """A success rate, 0.5 at first. A verified edit counts twice for, and a reverted one twice against."""
        good = self.accepted - self.reverted + self.verified
        bad = self.rejected + 2 * self.reverted
        return (good + 1) / (good + bad + 2)


def proposer_records(candidate: Candidate) -> dict[str, Record]:
    """By the proposer's name. People have no record."""
    helped = Q(revision__verification__outcome=Verification.Outcome.HELPED)
    reverted = Q(revision__number__in=list(undone_revisions(candidate.pk)))
    counted = (
        candidate.proposals.exclude(proposer="")
        .values_list("proposer")
        .annotate(
            proposed=Count("pk", distinct=True),
            accepted=Count("pk", distinct=True, filter=Q(status=Proposal.Status.APPROVED)),
            verified=Count("pk", distinct=True, filter=helped & ~reverted),
            reverted=Count("pk", distinct=True, filter=reverted),
            rejected=Count("pk", distinct=True, filter=Q(status=Proposal.Status.REJECTED)),
        )
        .order_by("proposer")
    )
    return {proposer: Record(*counts) for proposer, *counts in counted}


def pending_proposals(candidate: Candidate) -> QuerySet[Proposal]:
    """People's proposals come first, then those of the proposers with the best records, then the oldest."""
    records = (When(proposer=name, then=record.standing) for name, record in proposer_records(candidate).items())
    standing = Case(When(proposer="", then=1.0), *records, default=Record().standing)
    return _pending(candidate).order_by(standing.desc(), "created_at")


def _pending(candidate: Candidate) -> QuerySet[Proposal]:
    return candidate.proposals.filter(status=Proposal.Status.PENDING)


def remarks_without_edit(candidate: Candidate, status: str = Feedback.Status.PENDING) -> QuerySet[Feedback]:
    """A rating with no words asks for nothing, so it is left out."""
    return candidate.remarks.filter(status=status, proposal=None).exclude(comment="").order_by("created_at")


def waiting_label(candidate: Candidate) -> str:
    """How many wait, or nothing if none do. It is on every page, so the counting stops early."""
    kinds = (_pending, remarks_without_edit, open_questions)
    count = sum(waiting(candidate)[: _MOST_COUNTED + 1].count() for waiting in kinds)
    return f"{_MOST_COUNTED}+" if count > _MOST_COUNTED else str(count or "")


def close_remark(remark: Feedback, *, author: str, summary: str, action_items: Sequence[str] = ()) -> None:
    closed = mark_reviewed(
        Feedback.objects.filter(pk=remark.pk), author=author, summary=summary, action_items=action_items
    )
    remark.refresh_from_db()
    if not closed:
        raise ConflictError(f"This remark was already closed by {remark.reviewed_by}.")


def mark_reviewed(remarks: QuerySet[Feedback], *, author: str, summary: str, action_items: Sequence[str] = ()) -> int:
    """Close the remarks that are still pending, and return how many there were."""
    return remarks.filter(status=Feedback.Status.PENDING).update(
        status=Feedback.Status.REVIEWED,
        summary=summary,
        action_items=list(action_items),
        reviewed_by=author,
        reviewed_at=timezone.now(),
    )
