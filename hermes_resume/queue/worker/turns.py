"""Which unfinished rows go to the queue next, so that no candidate's backlog holds up another's work."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

# These two bound what a round reads, whatever the backlog.
_LANES_A_ROUND = 8
_ROWS_A_LANE = 128


class Turns:
    """Goes round the lanes that have work. A lane is the rows with the same value in `column`.

    Each query is a single seek in an index of unfinished rows on that column and `created_at`.
    """

    def __init__(self, column: str) -> None:
        self._column = column
        self._last_lane: object = None

    def next_round(self, unfinished: QuerySet[Any]) -> dict[object, list[str]]:
        """The ids of the oldest rows in each of the next few lanes."""
        rows = {}
        for lane in self._next_lanes(unfinished):
            oldest = unfinished.filter(**{self._column: lane}).order_by("created_at")[:_ROWS_A_LANE]
            if ids := [str(pk) for pk in oldest.values_list("pk", flat=True)]:
                rows[lane] = ids
        return rows

    def _next_lanes(self, unfinished: QuerySet[Any]) -> Iterator[object]:
        if unfinished.model._meta.get_field(self._column).null:
            yield None
        lanes = unfinished.order_by(self._column, "created_at").values_list(self._column, flat=True)
        for _ in range(_LANES_A_ROUND):
            test, value = ("isnull", False) if self._last_lane is None else ("gt", self._last_lane)
            self._last_lane = lanes.filter(**{f"{self._column}__{test}": value}).first()
            if self._last_lane is None:
                return
            yield self._last_lane
