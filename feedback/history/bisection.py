"""Finding the revisions that changed a value, without looking at every one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from feedback.models import Feedback
from pool.models import Candidate, Revision

# Of the revisions that changed one value, the latest few are named.
MOST_NAMED = 4


@dataclass(frozen=True)
class Cause:
    """Why something differs. If a revision caused it, `remark` is the first remark behind that revision."""

    words: str
    revision: Revision | None = None
    remark: Feedback | None = None


class Span:
    """A candidate's revisions from `first` to `last`, each fetched when it is first looked at."""

    def __init__(self, candidate: Candidate, first: int, last: int) -> None:
        self.first, self.last = first, last
        self._revisions = candidate.revisions.defer("inputs_json", "edits_json")
        self._fetched: dict[int, Revision] = {}
        self._causes: dict[int, Cause] = {}

    def revision(self, number: int) -> Revision:
        if number not in self._fetched:
            self._fetched[number] = self._revisions.get(number=number)
        return self._fetched[number]

    def causes(self, value_in: Callable[[Revision], object]) -> list[Cause]:
        """The revisions in the span that changed this value, oldest first."""

        def value_at(number: int) -> object:
            return value_in(self.revision(number))

        found: list[int] = []
        end = self.last
        while len(found) < MOST_NAMED and value_at(end) != value_at(self.first):
            found.append(self._arrival(value_at, end))
            end = found[-1] - 1
        return [self._cause(number) for number in reversed(found)]

    def _arrival(self, value_at: Callable[[int], object], end: int) -> int:
        """The number of a revision that set the value to what it is at `end`."""
        wanted, start = value_at(end), self.first
        while True:
            low, high = start, end
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (low, middle) if value_at(middle) == wanted else (middle, high)
            # If the change was reverted and then made again, look for the second time.
            start = self._reverts.get(high, end)
            if start >= end or value_at(start) == wanted:
                return high

    @cached_property
    def _reverts(self) -> dict[int, int]:
        reverts = self._revisions.filter(number__range=(self.first, self.last), reverts__isnull=False)
        return dict(reverts.values_list("reverts__number", "number"))

    def _cause(self, number: int) -> Cause:
        if number not in self._causes:
            revision = self.revision(number)
            remarks = Feedback.objects.filter(pk__in=revision.feedback_ids).select_related("run__posting")
            self._causes[number] = Cause(f"revision {number}", revision, remarks.order_by("created_at").first())
        return self._causes[number]
