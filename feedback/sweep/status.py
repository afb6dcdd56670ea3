"""What waits for an operator and what the last sweep found, for the page, the API and the commands alike."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Sum

from feedback.models import Sweep
from feedback.proposals.inbox import pending_proposals, remarks_without_edit
from feedback.sweep.metrics import Metrics
from feedback.sweep.questions import open_questions
from feedback.sweep.sweeping import last_sweep_task, sweep_schedule
from pool.models import Candidate
from pool.revisions import current_revision
from pool.schema.base import Value


class ProposalBrief(Value):
    id: UUID
    kind: str
    status: str
    summary: str
    # Both are empty for a person's proposal.
    proposer: str
    expected: str


class QuestionBrief(Value):
    id: UUID
    text: str
    answered_in: str


class SweepResult(Value):
    id: UUID
    finished_at: datetime
    revision: int
    metrics: Metrics
    repeats: list[str]
    proposals: list[ProposalBrief]
    questions: list[QuestionBrief]
    problems: list[str]
    # What this sweep spent on the model.
    tokens: int
    cost: float | None


class SweepSchedule(Value):
    every_hours: int
    paused: bool
    next_at: datetime | None


class CandidateStatus(Value):
    candidate: str
    revision: int
    proposals: list[ProposalBrief]
    questions: list[QuestionBrief]
    remarks_without_edit: int
    # Whether a sweep is queued or running, and why the last queued one stopped, if it did.
    sweeping: bool
    sweep_error: str
    schedule: SweepSchedule | None
    last_sweep: SweepResult | None


def status_of(candidate: Candidate) -> CandidateStatus:
    task, schedule = last_sweep_task(candidate), sweep_schedule(candidate)
    last = candidate.sweeps.exclude(finished_at=None).order_by("-started_at").first()
    return CandidateStatus(
        candidate=candidate.slug,
        revision=current_revision(candidate).number,
        proposals=list(pending_proposals(candidate).values(*ProposalBrief.model_fields)),
        questions=list(open_questions(candidate).values(*QuestionBrief.model_fields)),
        remarks_without_edit=remarks_without_edit(candidate).count(),
        sweeping=bool(task and not task.finished_at),
        sweep_error=task.error if task and not (last and last.started_at > task.created_at) else "",
        schedule=SweepSchedule(
            every_hours=schedule.every // timedelta(hours=1), paused=not schedule.next_at, next_at=schedule.next_at
        )
        if schedule
        else None,
        last_sweep=result_of(last) if last else None,
    )


def result_of(sweep: Sweep) -> SweepResult:
    spent = sweep.calls.aggregate(tokens=Sum("tokens", default=0), cost=Sum("cost"))
    return SweepResult.model_validate(
        {
            **{name: getattr(sweep, name) for name in ("id", "finished_at", "metrics", "repeats", "problems")},
            **spent,
            "revision": sweep.revision.number,
            "proposals": list(sweep.proposals.order_by("created_at").values(*ProposalBrief.model_fields)),
            "questions": list(sweep.questions.order_by("created_at").values(*QuestionBrief.model_fields)),
        }
    )
