"""How often a key or an address may do something. Each web process counts for itself, so counting writes nothing."""

import math
import time
from dataclasses import dataclass
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Sum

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


# The lock-out is for one name, so it doesn't stop a password from being tried on many. This does.
MOST_FAILURES = 60


def refuse_after_many_failures(address: str, now: datetime) -> None:
    """It adds up the lock-out's own rows, which every web process shares."""
    recent = AccessAttempt.objects.filter(ip_address=address, attempt_time__gt=now - timedelta(seconds=WINDOW_SECONDS))
    if recent.aggregate(failures=Sum("failures_since_start", default=0))["failures"] >= MOST_FAILURES:
        raise ThrottledError("Too many sign-ins from this address have failed. Try again in a minute.", WINDOW_SECONDS)
