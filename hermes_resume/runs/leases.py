"""DBOS resumes a stopped worker's runs only under the same executor id. Leases let any live worker take them.

They go by the database's clock, since those of two machines may disagree.
"""

from contextlib import suppress
from datetime import timedelta

from dbos import DBOS
from django.db import Error
from django.db.models.functions import Now

from hermes_resume.runs.models import WorkerLease

RENEW_EVERY_SECONDS = 5
_LEASE = timedelta(seconds=30)


def renew(executor_id: str) -> None:
    WorkerLease.objects.update_or_create(executor_id=executor_id, defaults={"expires_at": Now() + _LEASE})


def give_up(executor_id: str) -> None:
    # With the database away, the lease runs out by itself.
    with suppress(Error):
        WorkerLease.objects.filter(executor_id=executor_id).delete()


def take_over_expired() -> None:
    """If a worker was only asleep, a run may be worked on twice. It still finishes once."""
    WorkerLease.objects.filter(expires_at__lte=Now()).delete()
    # The work is read before the leases, so that a worker which starts in between isn't taken for dead.
    in_flight = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
    busy = {workflow.executor_id for workflow in in_flight if workflow.executor_id}
    if dead := busy - set(WorkerLease.objects.values_list("executor_id", flat=True)):
        DBOS.recover_workflows(sorted(dead))
