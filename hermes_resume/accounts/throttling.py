"""How often a key or an address may do something. Counts go by the minutes of the clock, so bursts are allowed."""

import math
import time
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import Case, F, IntegerField, Sum, When

from hermes_resume.accounts.models import ApiKey

WINDOW_SECONDS = 60
MOST_REQUESTS = 12_000
MOST_WRONG_KEYS = 60
MOST_FAILURES = 60
# A write for every request would make readers wait for SQLite's lock. Each process may overshoot by this many.
_ADDED_AT_ONCE = 50

counts = LocMemCache("throttling", {"TIMEOUT": 2 * WINDOW_SECONDS, "OPTIONS": {"MAX_ENTRIES": 10_000}})


class ThrottledError(Exception):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def count_request(key: ApiKey) -> None:
    """Every process adds its requests to the key's row, which each request reads anyway."""
    minute = _minute()
    not_yet_added = (_count(f"key:{minute}:{key.digest}") - 1) % _ADDED_AT_ONCE + 1
    total = not_yet_added + (key.requests if key.counted_minute == minute else 0)
    if not_yet_added == _ADDED_AT_ONCE:
        so_far = Case(When(counted_minute=minute, then=F("requests")), default=0, output_field=IntegerField())
        ApiKey.objects.filter(pk=key.pk).update(counted_minute=minute, requests=so_far + _ADDED_AT_ONCE)
    _refuse_past(MOST_REQUESTS, total, "requests with one key")


def count_wrong_key(address: str) -> None:
    """Each process counts for itself, so that a stranger can't make the server write."""
    _refuse_past(MOST_WRONG_KEYS, _count(f"address:{_minute()}:{address}"), "wrong keys from one address")


def _minute() -> int:
    return int(time.time() // WINDOW_SECONDS)


def _count(entry: str) -> int:
    counts.add(entry, 0)
    return counts.incr(entry)


def _refuse_past(most: int, count: int, what: str) -> None:
    if count > most:
        wait = math.ceil(WINDOW_SECONDS - time.time() % WINDOW_SECONDS)
        raise ThrottledError(f"The limit is {most:,} {what} a minute. Try again in {wait} s.", wait)


def refuse_after_many_failures(address: str, now: datetime) -> None:
    """The lock-out is for one name, so it doesn't stop a password from being tried on many. This does."""
    recent = AccessAttempt.objects.filter(ip_address=address, attempt_time__gt=now - timedelta(seconds=WINDOW_SECONDS))
    if recent.aggregate(failures=Sum("failures_since_start", default=0))["failures"] >= MOST_FAILURES:
        raise ThrottledError("Too many sign-ins from this address have failed. Try again in a minute.", WINDOW_SECONDS)
