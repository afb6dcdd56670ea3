import operator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

from django.db import connections, transaction
from django.utils import timezone

from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import carry_out, latest_task, queue_due_tasks, queue_task, set_schedule
from hermes_resume.queue.work import named_task
from pool.errors import UserError
from pool.models import Candidate
from tests.conftest import wait_until

DAY = timedelta(days=1)


@named_task("rename")
def rename(candidate_id, call):
    Candidate.objects.filter(pk=candidate_id).update(name=call(str.upper, "done"))


@named_task("note_the_name")
def note_the_name(candidate_id, call):
    raise UserError(f"It saw {Candidate.objects.get().name}.")


@named_task("refuse")
def refuse(subject, call):
    raise UserError("There is nothing to sweep.")


def test_a_worker_does_a_task(worker, candidate):
    queue_task(rename, candidate, candidate.pk)
    wait_until(lambda: latest_task(rename, candidate.pk).finished_at)
    assert Candidate.objects.get().name == "DONE"


def test_a_waiting_task_is_not_queued_twice(candidate, finish_tasks):
    first = queue_task(rename, candidate, candidate.pk)
    assert queue_task(rename, candidate, candidate.pk) == first
    finish_tasks()
    assert queue_task(rename, candidate, candidate.pk) != first


def test_a_waiting_task_does_not_start_before_the_change_that_relies_on_it_is_saved(transactional_db, candidate):
    waiting = queue_task(note_the_name, candidate, candidate.pk)
    with ThreadPoolExecutor(1) as worker:
        with transaction.atomic():
            Candidate.objects.update(name="Changed")
            assert queue_task(note_the_name, candidate, candidate.pk) == waiting
            wait([worker.submit(carry_out, str(waiting.pk), operator.call)], timeout=0.3)
        worker.submit(connections.close_all)

    assert latest_task(note_the_name, candidate.pk).error == "It saw Changed."


def test_a_failed_task_keeps_its_cause(candidate, finish_tasks):
    queue_task(refuse, candidate, candidate.pk)
    finish_tasks(allow_errors=True)
    assert latest_task(refuse, candidate.pk).error == "There is nothing to sweep."


def test_a_schedule_fires_once_for_missed_turns_and_never_while_paused(candidate, finish_tasks):
    now = timezone.now()
    set_schedule(rename, candidate, candidate.pk, every=DAY, next_at=now - 5 * DAY)
    for _ in range(2):
        queue_due_tasks(now)
        finish_tasks()
    set_schedule(rename, candidate, candidate.pk, every=DAY, next_at=None)
    queue_due_tasks(now + 9 * DAY)
    assert Task.objects.count() == 1
