"""What waits for an operator: proposals, questions, and remarks with no edit yet."""

from collections.abc import Sequence

from django.db.models import Case, QuerySet, When
from django.utils import timezone

from feedback.follow_up.records import Record, proposer_records
from feedback.models import Feedback, Proposal
from feedback.sweep.questions import open_questions
from pool.errors import ConflictError
from pool.models import Candidate

_MOST_COUNTED = 99


def pending_proposals(candidate: Candidate) -> QuerySet[Proposal]:
    """People's first, then by the proposer's record. Among equals the oldest, since a later one may build on it."""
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
    """The first reply to a remark stands."""
    return remarks.filter(status=Feedback.Status.PENDING).update(
        status=Feedback.Status.REVIEWED,
        summary=summary,
        action_items=list(action_items),
        reviewed_by=author,
        reviewed_at=timezone.now(),
    )
