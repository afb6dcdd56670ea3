"""What proposers ask the operator."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from feedback.models import OperatorQuestion, Sweep
from feedback.sweep.proposers.interface import DraftQuestion
from pool.errors import ConflictError
from pool.models import Candidate
from pool.revisions import locked_revision

Status = OperatorQuestion.Status
# A dismissed question comes back only when its evidence has grown by this factor: one more job proves nothing new.
_GROWTH = 2


def open_questions(candidate: Candidate) -> QuerySet[OperatorQuestion]:
    return candidate.questions.filter(status=Status.OPEN).order_by("created_at")


@transaction.atomic
def ask_operator(sweep: Sweep, proposer: str, questions: Sequence[DraftQuestion]) -> None:
    """Put the proposer's questions in the inbox, and settle any open ones that it no longer asks."""
    locked_revision(sweep.candidate)
    asked = sweep.candidate.questions.filter(proposer=proposer)
    by_topic: dict[str, list[DraftQuestion]] = {}
    for question in questions:
        by_topic.setdefault(question.topic, []).append(question)
    asked.filter(status=Status.OPEN).exclude(topic__in=by_topic).update(status=Status.SETTLED)
    for topic, alike in by_topic.items():
        evidence = sorted({key for question in alike for key in (*question.scenarios, *question.remarks)})
        words = {"text": " ".join(dict.fromkeys(question.text for question in alike)), "evidence": evidence}
        dismissed = asked.filter(topic=topic, status=Status.DISMISSED)
        if any(len({*evidence, *earlier.evidence}) < _GROWTH * len(earlier.evidence) for earlier in dismissed):
            continue
        new = {**words, "candidate": sweep.candidate, "sweep": sweep, "answered_in": alike[0].answered_in}
        asked.update_or_create(proposer=proposer, topic=topic, status=Status.OPEN, defaults=words, create_defaults=new)


@transaction.atomic
def dismiss(question: OperatorQuestion, *, author: str) -> None:
    # Without the lock, a sweep that has just found it open would ask it again.
    locked_revision(question.candidate)
    still_open = OperatorQuestion.objects.filter(pk=question.pk, status=Status.OPEN)
    changed = still_open.update(status=Status.DISMISSED, dismissed_by=author)
    question.refresh_from_db()
    if not changed:
        raise ConflictError(f"This question was already {question.status}.")
