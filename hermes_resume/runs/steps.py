"""What a run does, step by step. A step reads only what the run pinned, and is safe to repeat after a crash."""

from hermes_resume.background.calling import Call
from hermes_resume.engine.pipeline import assess, next_question, tailor
from hermes_resume.engine.values.reading import Reading
from hermes_resume.runs.asking import answer, stored_calls
from hermes_resume.runs.finishing import fail, finish, mark_running
from hermes_resume.runs.models import JobPosting, Run
from hermes_resume.runs.processes import CallFailedError


def screen(run_id: str, call: Call) -> bool:
    """Return whether the run goes on to a resume."""
    if (run := _unfinished(run_id)) is None:
        return False
    mark_running(run)
    try:
        report = call(assess, run.revision.inputs, run.posting.value, run.options)
    except CallFailedError as error:
        fail(run, f"Screening the posting failed. {error}")
        return False
    if report.reading:
        _fill_blank_labels(run.posting, report.reading)
    if report.status == "skipped":
        finish(run, report)
        return False
    return True


def reword(run_id: str, call: Call) -> bool:
    """Ask the run's model, if it has one. Return whether the run goes on."""
    if (run := _unfinished(run_id)) is None:
        return False
    options = run.options
    try:
        while options.model and (
            question := call(next_question, run.revision.inputs, run.posting.value, options, stored_calls(run))
        ):
            if error := answer(run, options.model, question).error:
                fail(run, f"The model failed. {error}")
                return False
    except CallFailedError as error:
        fail(run, f"Preparing the model's question failed. {error}")
        return False
    return True


def render(run_id: str, call: Call) -> None:
    if (run := _unfinished(run_id)) is None:
        return
    try:
        outcome = call(tailor, run.revision.inputs, run.posting.value, run.options, stored_calls(run))
    except CallFailedError as error:
        fail(run, f"Making the resume failed. {error}")
    else:
        finish(run, outcome.report, outcome.pdf)


def _unfinished(run_id: str) -> Run | None:
    return Run.objects.unfinished().select_related("posting", "revision").filter(pk=run_id).first()


def _fill_blank_labels(posting: JobPosting, reading: Reading) -> None:
    title, company = posting.title or reading.title, posting.company_name or reading.company
    if (title, company) != (posting.title, posting.company_name):
        JobPosting.objects.filter(pk=posting.pk).update(title=title, company_name=company)
