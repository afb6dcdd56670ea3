"""Which unfinished rows go to the queue next, so that no candidate's backlog holds up another's work."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

# These two bound what a round reads, whatever the backlog.
_LANES_A_ROUND = 8
_ROWS_A_LANE = 128


class Turns:
    """Goes round the lanes that have work. A lane is one candidate's rows with the same value in `column`.

    Each query is a single seek in an index of unfinished rows on that column and `created_at`.
    """

    def __init__(self, column: str, candidate: str) -> None:
        self._column = column
        self._candidate = candidate
        self._last_lane: object = None

    def next_round(self, unfinished: QuerySet[Any]) -> dict[object, list[str]]:
        """The ids of the oldest rows of the next few lanes, by candidate."""
        rows: dict[object, list[str]] = {}
        for lane, candidate in self._next_lanes(unfinished):
            oldest = unfinished.filter(**{self._column: lane}).order_by("created_at")[:_ROWS_A_LANE]
            if ids := [str(pk) for pk in oldest.values_list("pk", flat=True)]:
                rows.setdefault(candidate, []).extend(ids)
        return rows

    def _next_lanes(self, unfinished: QuerySet[Any]) -> Iterator[tuple[object, object]]:
        if unfinished.model._meta.get_field(self._column).null:
            yield None, None
        lanes = unfinished.order_by(self._column, "created_at").values_list(self._column, self._candidate)
        for _ in range(_LANES_A_ROUND):
            after = {"isnull": False} if self._last_lane is None else {"gt": self._last_lane}
            found = lanes.filter(**{f"{self._column}__{test}": value for test, value in after.items()}).first()
            self._last_lane = found[0] if found else None
            if not found:
                return
            yield found
