"""DBOS resumes a stopped worker's runs only under the same executor id. Leases let any live worker take them."""

from datetime import timedelta

from dbos import DBOS
from django.utils import timezone

from hermes_resume.runs.models import WorkerLease

RENEW_EVERY_SECONDS = 5
_LEASE = timedelta(seconds=30)


def renew(executor_id: str) -> None:
    WorkerLease.objects.update_or_create(executor_id=executor_id, defaults={"expires_at": timezone.now() + _LEASE})


def give_up(executor_id: str) -> None:
    WorkerLease.objects.filter(executor_id=executor_id).update(expires_at=timezone.now())


def take_over_expired() -> None:
    """If a worker was only asleep, a run may be worked on twice. It still finishes once."""
    expired = WorkerLease.objects.filter(expires_at__lte=timezone.now())
    if executor_ids := list(expired.values_list("executor_id", flat=True)):
        DBOS.recover_workflows(executor_ids)
        expired.filter(executor_id__in=executor_ids).delete()
