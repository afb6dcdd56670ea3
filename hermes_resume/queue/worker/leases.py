"""DBOS resumes a stopped worker's runs only under the same executor id. Leases let any live worker take them.

They go by the database's clock, since those of two machines may disagree.
"""

from contextlib import suppress
from datetime import timedelta
from typing import Self

from dbos import DBOS
from django.db import Error
from django.db.models.functions import Now

from hermes_resume.runs.models import WorkerLease

RENEW_EVERY_SECONDS = 5
TAKE_OVER_EVERY_SECONDS = 2
_LEASE = timedelta(seconds=30)
# An outage lets every lease run out. So a worker calls another dead only after it has itself been in touch with the
# database for this many renewals, in which time the other would have got through too.
RENEWALS_BEFORE_JUDGING = 3


class Lease:
    def __init__(self, executor_id: str) -> None:
        self._executor_id = executor_id
        self._timely_renewals = 0

    def __enter__(self) -> Self:
        self._renew()
        return self

    def __exit__(self, *_: object) -> None:
        # With the database away, the lease runs out by itself.
        with suppress(Error):
            WorkerLease.objects.filter(executor_id=self._executor_id).delete()

    def tend(self) -> None:
        """If a worker was only asleep or cut off, a run may be worked on twice. It still finishes once."""
        self._renew()
        if self._timely_renewals >= RENEWALS_BEFORE_JUDGING:
            WorkerLease.objects.filter(expires_at__lte=Now()).delete()

    def _renew(self) -> None:
        fresh = WorkerLease.objects.filter(executor_id=self._executor_id, expires_at__gt=Now() + _LEASE / 2)
        if fresh.update(expires_at=Now() + _LEASE):
            self._timely_renewals += 1
        else:
            self._timely_renewals = 0
            WorkerLease.objects.update_or_create(executor_id=self._executor_id, defaults={"expires_at": Now() + _LEASE})


def take_over_work_without_a_lease() -> None:
    """Not for the thread that tends a lease: after an outage, a call to DBOS can sleep for longer than one lasts."""
    # The work is read before the leases, so that a worker which starts in between isn't taken for dead.
    in_flight = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
    busy = {workflow.executor_id for workflow in in_flight if workflow.executor_id}
    if dead := busy - set(WorkerLease.objects.values_list("executor_id", flat=True)):
        DBOS.recover_workflows(sorted(dead))
