"""How each proposer's ideas have fared."""

from typing import NamedTuple

from django.db.models import Count, Q

from feedback.models import Proposal, Verification
from pool.models import Candidate, undone_revisions


class Record(NamedTuple):
    proposed: int = 0
    accepted: int = 0
    verified: int = 0
    reverted: int = 0
    rejected: int = 0

    @property
    def standing(self) -> float:
        """From 0 to 1, and 0.5 with no record. A verified edit counts twice for, and a reverted one twice against."""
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
