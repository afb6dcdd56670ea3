"""Resumes workflows that DBOS drops when it can't write a checkpoint, as on a full disk, yet counts as running."""

from collections.abc import Iterator
from contextlib import contextmanager

from dbos import DBOS
from sqlalchemy.exc import DBAPIError

from hermes_resume import logs

LOOK_EVERY_SECONDS = 3

_in_hand: set[str] = set()
_missed_last_time: set[str] = set()


class Dropped(BaseException):
    """Not an `Exception`, which DBOS would record as the workflow's outcome if the disk had room by then."""


@contextmanager
def in_hand(workflow_id: str) -> Iterator[None]:
    _in_hand.add(workflow_id)
    before = logs.run_id.set(workflow_id)
    try:
        yield
    except DBAPIError as error:
        raise Dropped from error
    finally:
        logs.run_id.reset(before)
        _in_hand.discard(workflow_id)


def resume_dropped() -> None:
    """A workflow must be missed twice, since one that is just starting or ending isn't in hand either."""
    pending = DBOS.list_workflows(status="PENDING", executor_id=DBOS.executor_id, load_input=False, load_output=False)
    missed = {found.workflow_id: found for found in pending if found.workflow_id not in _in_hand}
    dropped = _missed_last_time & missed.keys()
    _missed_last_time.clear()
    _missed_last_time.update(missed.keys() - dropped)
    for workflow_id in dropped:
        found = missed[workflow_id]
        DBOS.resume_workflow(workflow_id, queue_name=found.queue_name, queue_partition_key=found.queue_partition_key)
