"""`hermes-resume`, with gates around its steps at which a test can hold a run. The engine's processes import it too."""

import os
import signal
import time
from pathlib import Path

import hermes_resume.engine
from hermes_resume.queue.work import named_task

hermes_resume.engine.ENGINE_VERSION = os.environ.get("TEST_ENGINE_VERSION", hermes_resume.engine.ENGINE_VERSION)


def gate(name, point):
    """Count the visit, and wait for as long as the test holds this gate."""
    folder = Path(os.environ["TEST_GATES"])
    # A folder, since a test may forbid writing to files.
    (folder / f"{name} {point} visit {os.getpid()} {time.monotonic_ns()}").mkdir()
    while (folder / f"{name} {point} held").exists():
        time.sleep(0.05)


@named_task("gated")
def gated_task(subject, call):
    gate(subject, "task")


def gated_question(inputs, posting, *rest):
    from hermes_resume.engine.pipeline import next_question

    gate(posting.company_name, "screening")
    return next_question(inputs, posting, *rest)


def gated_tailor(inputs, posting, *rest):
    from hermes_resume.engine.pipeline import tailor

    gate(posting.company_name, "rendering")
    if posting.company_name == "Crash":
        os.kill(os.getpid(), signal.SIGKILL)
    return tailor(inputs, posting, *rest)


def gate_after(module, name, point):
    real = getattr(module, name)

    def gated(run, *rest):
        result = real(run, *rest)
        gate(run.posting.company_name, point)
        return result

    setattr(module, name, gated)


def gate_before(module, name):
    real = getattr(module, name)

    def gated(run_id, *rest, **options):
        gate(run_id, name)
        return real(run_id, *rest, **options)

    setattr(module, name, gated)


def install_gates():
    from dbos import DBOS

    from hermes_resume.queue import outages, processes
    from hermes_resume.queue.worker import dropped, workflows
    from hermes_resume.runs import finishing, work
    from hermes_resume.runs.models import Run

    work.next_question, work.tailor = gated_question, gated_tailor
    gate_before(DBOS, "resume_workflow")
    gate_before(workflows, "work_on")
    gate_after(work, "mark_running", "started")
    gate_after(work, "answer", "answered")
    # Inside the transaction that saves the report and the PDF.
    gate_after(finishing, "record_printed", "saving")
    gate_after(work, "finish", "saved")
    enqueue, call = DBOS.enqueue_workflow, processes._Child.call

    def gated_enqueue(queue, function, row_id):
        if run := Run.objects.filter(pk=row_id).first():
            gate(run.posting.company_name, "queueing")
        return enqueue(queue, function, row_id)

    def impatient_call(child, function, arguments, time_limit):
        hangs = function is gated_tailor and arguments[1].company_name == "Hang"
        return call(child, function, arguments, 0.5 if hangs else time_limit)

    DBOS.enqueue_workflow, processes._Child.call = gated_enqueue, impatient_call
    outages._LONGEST_PAUSE_SECONDS = dropped.LOOK_EVERY_SECONDS = 0.5
    workflows.processes = processes.ProcessPool(int(os.environ["TEST_PROCESSES"]), warm_up=os.getpid, time_limit=300)


def add_candidate():
    """Print a key for a new candidate, for a test that has no other way into this database."""
    from hermes_resume.accounts.keys import create_key
    from pool.revisions import LOCAL_OPERATOR, create_candidate
    from tests.builders import sample_inputs

    candidate = create_candidate("noor", sample_inputs(), author=LOCAL_OPERATOR)
    print("The key is", create_key(candidate, "review"), flush=True)


if __name__ == "__main__":
    from hermes_resume.cli import main
    from hermes_resume.commands._database import open_database

    os.environ["DJANGO_SETTINGS_MODULE"] = "hermes_resume.settings"
    open_database()
    if os.environ.get("TEST_ADD_CANDIDATE"):
        add_candidate()
    install_gates()
    main()
