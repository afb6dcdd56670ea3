"""What a candidate's recent model calls have cost."""

from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum
from django.utils import timezone

from feedback.evaluation.replies import KEPT_FOR, replies_since
from feedback.models import SweepCall
from hermes_resume.jobs.models import NEWEST
from hermes_resume.runs.models import Run, StoredCall
from pool.models import Candidate

RECENT_RUNS = 500


class Spent(NamedTuple):
    on: str
    calls: int
    tokens: int
    # None if the model had no prices.
    cost: float | None


def recent_spending(candidate: Candidate) -> list[Spent]:
    """A total each for runs, tests and sweeps, if they made calls. A reused reply counts only where it was paid for."""
    runs = Run.objects.filter(revision__candidate=candidate).order_by(*NEWEST)
    # A list, not a subquery: as a join, the database may start from every call.
    in_runs = StoredCall.objects.filter(run__in=list(runs.values_list("pk", flat=True)[:RECENT_RUNS]), reused=False)
    start, lately = timezone.now() - KEPT_FOR, f"the last {KEPT_FOR.days} days"
    in_sweeps = SweepCall.objects.filter(sweep__candidate=candidate, sweep__started_at__gte=start)
    in_tests = replies_since(candidate, start)
    tokens = sum((call.input_tokens or 0) + (call.output_tokens or 0) for call in in_tests)
    costs = [call.cost for call in in_tests if call.cost is not None]
    uses = (
        _added_up(f"The last {RECENT_RUNS} runs at most", in_runs),
        Spent(f"Tests in {lately}", len(in_tests), tokens, sum(costs) if costs else None),
        _added_up(f"The sweep's proposers in {lately}", in_sweeps),
    )
    return [spent for spent in uses if spent.calls]


def _added_up(on: str, calls: QuerySet[StoredCall] | QuerySet[SweepCall]) -> Spent:
    return Spent(on, **calls.aggregate(calls=Count("pk"), tokens=Sum("tokens", default=0), cost=Sum("cost")))
