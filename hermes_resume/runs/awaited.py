"""A run that a person is waiting for goes ahead at once, and its page follows at once.

These are only shortcuts within one process. The rows stay the record, and another process finds them by polling.
"""

import math
import threading
import time

from django.db import transaction
from django.utils import timezone

from hermes_resume.runs.models import Run

# A run without a model takes a fraction of this. Nothing is held back, or held open, for one that takes longer.
PATIENCE_SECONDS = 1.0
_LOOK_EVERY_SECONDS = 0.05

# Set to start the dispatcher's next round now.
wake_dispatcher = threading.Event()
_a_run_ended = threading.Condition()
_hurried_at = -math.inf


def hurry() -> None:
    """For the transaction that queues the run."""

    def wake() -> None:
        global _hurried_at
        _hurried_at = time.monotonic()
        wake_dispatcher.set()

    transaction.on_commit(wake)


def is_hurried() -> bool:
    return time.monotonic() - _hurried_at < PATIENCE_SECONDS


def announce_end() -> None:
    with _a_run_ended:
        _a_run_ended.notify_all()


def ends_soon(run: Run) -> bool:
    """Wait for it, but only while it is new, so that asking again about a slow run holds no thread."""
    age = max(0.0, (timezone.now() - run.created_at).total_seconds())
    deadline = time.monotonic() + PATIENCE_SECONDS - age
    while Run.objects.unfinished().filter(pk=run.pk).exists():
        if time.monotonic() >= deadline:
            return False
        with _a_run_ended:
            _a_run_ended.wait(_LOOK_EVERY_SECONDS)
    return True
