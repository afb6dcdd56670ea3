"""A run's cover letter, made by the worker when someone asks for it."""

from typing import NamedTuple

from hermes_resume.background.calling import Call
from hermes_resume.background.tasks import latest_task, queue_task
from hermes_resume.engine.letter.checking import make_letter
from hermes_resume.engine.letter.values import Letter
from hermes_resume.runs.models import CoverLetter, Run
from hermes_resume.runs.out_of_date import why_letter_is_out_of_date
from pool.errors import ConflictError


class LetterState(NamedTuple):
    # `none`, `queued`, `failed`, `ready` or `held`. A letter that is out of date is held, however it was stored.
    status: str
    stored: CoverLetter | None = None
    error: str = ""
    out_of_date: tuple[str, ...] = ()

    @property
    def letter(self) -> Letter | None:
        return self.stored.value.model_copy(update={"status": self.status}) if self.stored else None


def letter_state(run: Run) -> LetterState:
    # The task is read first: if it finishes in between, its letter is found.
    task = latest_task(write_cover_letter, run.id)
    if stored := CoverLetter.objects.filter(run=run).first():
        stored.run = run
        reasons = why_letter_is_out_of_date(stored)
        return LetterState("held" if reasons else stored.value.status, stored, out_of_date=reasons)
    if task is None:
        return LetterState("none")
    return LetterState("failed", error=task.error) if task.finished_at else LetterState("queued")


def request_letter(run: Run) -> LetterState:
    """Asking again changes nothing, unless the last try failed."""
    if run.report is None or run.report.resume is None:
        raise ConflictError(f"A {run.status} run has no resume, so it has no cover letter.")
    if letter_state(run).status in {"none", "failed"}:
        queue_task(write_cover_letter, run.posting.candidate, run.id)
    return letter_state(run)


def write_cover_letter(run_id: str, call: Call) -> None:
    run = Run.objects.select_related("posting", "revision").filter(pk=run_id, letter=None).first()
    if run and run.report:
        letter, pdf = call(make_letter, run.revision.inputs, run.posting.value, run.report)
        CoverLetter.objects.get_or_create(run=run, defaults={"value_json": letter.model_dump_json(), "pdf": pdf})
