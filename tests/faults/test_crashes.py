"""A real server, killed with work held at known points."""

import threading

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import queue_task
from hermes_resume.runs.models import ResumePdf, Run
from tests.conftest import BACKEND_JOB, TODAY, wait_until
from tests.faults.launcher import gated_task
from tests.writers import writing


def submit(candidate, company):
    return submit_posting(candidate, BACKEND_JOB.model_copy(update={"company_name": company}), today=TODAY)


def wait_for_all_work():
    wait_until(lambda: not Run.objects.unfinished().exists() and not Task.objects.filter(finished_at=None).exists())


def test_kill_9_at_every_step_loses_nothing_and_repeats_only_the_call_in_flight(serve, gates, candidate, endpoint):
    unchanged, asked, killed = writing({}), threading.Event(), threading.Event()

    def hold_the_first_call(body):
        if not asked.is_set():
            asked.set()
            killed.wait()
        return unchanged(body)

    def hold(company, point):
        gates.hold(company, point)
        submit(candidate, company)
        gates.wait_for(company, point)

    endpoint.answer = hold_the_first_call
    server = serve(processes=3, HERMES_LLM_CONCURRENCY="8")
    submit(candidate, "Asking")
    wait_until(asked.is_set)
    for point in ("answered", "saved", "rendering", "screening"):
        hold(point.title(), point)
    # This one will hold the database's write lock, so it waits one step earlier until the rest is in place.
    hold("Saving", "started")
    gates.hold("letter", "task")
    queue_task(gated_task, candidate, "letter")
    gates.wait_for("letter", "task")
    hold("Queueing", "queueing")
    gates.hold("Saving", "saving")
    gates.release("Saving", "started")
    gates.wait_for("Saving", "saving")

    server.kill()
    killed.set()
    [saved] = Run.objects.exclude(finished_at=None).values()
    assert ResumePdf.objects.count() == 1
    gates.release()
    serve()
    wait_for_all_work()

    assert [(run.status, run.calls.count()) for run in Run.objects.all()] == [("ready", 1)] * 7
    assert ResumePdf.objects.count() == 7
    assert len(endpoint.requests) == 7 + 1
    assert saved in Run.objects.values()
    assert gates.visits("Saved", "rendering") == 1
    assert Task.objects.get(subject="letter").error == ""


def test_an_upgrade_replaces_runs_in_flight_and_finishes_tasks(serve, gates, candidate, endpoint):
    endpoint.answer = writing({})
    gates.hold("Marrow", "answered")
    old = submit(candidate, "Marrow")
    # More than a worker does at once, so that one is still in the queue.
    subjects = ("first", "second", "third")
    for subject in subjects:
        gates.hold(subject, "task")
        queue_task(gated_task, candidate, subject)
    server = serve()
    gates.wait_for("Marrow", "answered")
    wait_until(lambda: sum(gates.visits(subject, "task") for subject in subjects) >= 2)
    server.kill()
    gates.release()

    serve(TEST_ENGINE_VERSION="next")
    wait_for_all_work()

    old.refresh_from_db()
    new = Run.objects.exclude(pk=old.pk).get()
    assert (old.status, old.engine_version, "upgraded" in old.reason) == ("failed", ENGINE_VERSION, True)
    assert (new.status, new.engine_version, new.replaces, new.posting.latest_run) == ("ready", "next", old, new)
    assert (new.revision, new.options) == (old.revision, old.options)
    assert len(endpoint.requests) == 1
    assert [task.error for task in Task.objects.filter(subject__in=subjects)] == [""] * 3


def test_a_clean_stop_waits_for_no_work_and_the_next_start_finishes_it(serve, gates, candidate):
    gates.hold("letter", "task")
    gates.hold("Marrow", "rendering")
    queue_task(gated_task, candidate, "letter")
    submit(candidate, "Marrow")
    server = serve()
    gates.wait_for("letter", "task")
    gates.wait_for("Marrow", "rendering")

    server.process.terminate()
    assert server.process.wait() == 0
    server.kill()
    assert not any("Traceback" in line for line in server.lines)
    gates.release()
    serve()
    wait_for_all_work()

    assert (Run.objects.get().status, Task.objects.get(subject="letter").error) == ("ready", "")


def test_postings_that_crash_or_hang_the_renderer_fail_alone(serve, gates, candidate):
    gates.hold("Hang", "rendering")
    runs = [submit(candidate, company) for company in ("Crash", "Hang", "Marrow")]

    serve()
    wait_for_all_work()

    crash, hang, sound = (Run.objects.get(pk=run.pk) for run in runs)
    assert (crash.status, hang.status, sound.status) == ("failed", "failed", "ready")
    assert crash.reason.endswith("Its process stopped with exit code -9, on the last of 2 tries.")
    assert hang.reason.endswith("on the last of 2 tries.")
    assert gates.visits("Crash", "rendering") == 2
