"""What a worker does with a run. It reads only what the run pinned, and is safe to repeat after a crash."""

from hermes_resume.engine.pipeline import next_question, tailor
from hermes_resume.queue.processes import CallFailedError
from hermes_resume.queue.work import Call
from hermes_resume.runs.asking import answer, stored_calls
from hermes_resume.runs.finishing import fail, finish, mark_running
from hermes_resume.runs.models import Run


def work_on(run_id: str, call: Call) -> None:
    runs = Run.objects.unfinished().filter(pk=run_id)
    # A revision's inputs are large, and usually cached.
    run = runs.select_related("posting", "revision").defer("revision__inputs_json", "revision__edits_json").first()
    if run is None:
        return
    try:
        _start_to_finish(run, call)
    except Exception:
        # Its candidate may have been erased meanwhile, which is no fault.
        if runs.exists():
            raise


def _start_to_finish(run: Run, call: Call) -> None:
    mark_running(run)
    options = run.options
    pinned = (run.revision.inputs, run.pinned_posting, options)
    try:
        while options.model and (question := call(next_question, *pinned, stored_calls(run))):
            if error := answer(run, options.model, question).error:
                fail(run, f"The model failed. {error}")
                return
        outcome = call(tailor, *pinned, stored_calls(run))
    except CallFailedError as error:
        fail(run, f"Making the resume failed. {error}")
    else:
        finish(run, outcome.report, outcome.pdf)
