"""How often a key or an address may do something. Each web process counts for itself, so counting writes nothing."""

import math
import time
from dataclasses import dataclass

from django.core.cache.backends.locmem import LocMemCache

WINDOW_SECONDS = 60

counts = LocMemCache("throttling", {"TIMEOUT": 2 * WINDOW_SECONDS, "OPTIONS": {"MAX_ENTRIES": 10_000}})


class ThrottledError(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass
class Throttle:
    """Counts by the minutes of the clock, so a whole minute's allowance may come in one burst."""

    what: str
    per_minute: int

    def count(self, who: str) -> None:
        """Raises ThrottledError if this is one too many."""
        entry = f"{self.what}:{int(time.time() // WINDOW_SECONDS)}:{who}".replace(" ", "-")
        counts.add(entry, 0)
        if counts.incr(entry) > self.per_minute:
            wait = math.ceil(WINDOW_SECONDS - time.time() % WINDOW_SECONDS)
            raise ThrottledError(f"The limit is {self.per_minute:,} {self.what} a minute. Try again in {wait} s.", wait)


REQUESTS = Throttle("requests with one key", 12_000)
WRONG_KEYS = Throttle("wrong keys from one address", 60)
