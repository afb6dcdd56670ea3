"""The lock-out is for one name, so it doesn't stop a password from being tried on many. This does."""

from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.db.models import Sum

from hermes_resume.accounts.throttling import WINDOW_SECONDS, ThrottledError

MOST_FAILURES = 60


def refuse_after_many_failures(address: str, now: datetime) -> None:
    """It adds up the lock-out's own rows, which every web process shares."""
    recent = AccessAttempt.objects.filter(ip_address=address, attempt_time__gt=now - timedelta(seconds=WINDOW_SECONDS))
    if recent.aggregate(failures=Sum("failures_since_start", default=0))["failures"] >= MOST_FAILURES:
        raise ThrottledError("Too many sign-ins from this address have failed. Try again in a minute.", WINDOW_SECONDS)
