"""A run's cover letter. The worker makes it when someone asks, renders each edit, and has a model draft another."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from hermes_resume.engine.letter.checking import checked, make_letter
from hermes_resume.engine.letter.drafting import judge_draft, write_brief
from hermes_resume.engine.letter.editing import edited, refuse_barred
from hermes_resume.engine.letter.values import Letter, LetterChange
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.queue.tasks import latest_task, queue_task
from hermes_resume.queue.work import Call, named_task
from hermes_resume.runs.asking import answer
from hermes_resume.runs.models import CoverLetter, Run
from hermes_resume.runs.out_of_date import why_letter_is_out_of_date
from pool.errors import ConflictError, UserError
from pool.revisions import current_revision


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
    # The tasks are read first: if one finishes in between, its letter is found.
    tasks = [latest_task(work, run.id) for work in (write_cover_letter, render_edit, draft_with_model)]
    latest = max(filter(None, tasks), key=lambda task: task.created_at, default=None)
    is_waiting, error = any(task and not task.finished_at for task in tasks[1:]), latest.error if latest else ""
    if not is_waiting and (stored := CoverLetter.objects.filter(run=run).first()):
        stored.run = run
        reasons = why_letter_is_out_of_date(stored)
        return LetterState("held" if reasons else stored.value.status, stored, error, reasons)
    if latest is None:
        return LetterState("none")
    return LetterState("queued") if is_waiting or not latest.finished_at else LetterState("failed", error=error)


def request_letter(run: Run) -> LetterState:
    """Asking again changes nothing, unless the last try failed."""
    if run.report is None or run.report.resume is None:
        raise ConflictError(f"A {run.status} run has no resume, so it has no cover letter.")
    if letter_state(run).status in {"none", "failed"}:
        queue_task(write_cover_letter, run.posting.candidate, run.id)
    return letter_state(run)


@transaction.atomic
def save_edit(run: Run, edit: LetterChange, *, edits_seen: int) -> None:
    """`edits_seen` is how many edits the letter had when its form was opened."""
    letter = _locked(run).value
    if len(letter.edits) != edits_seen or letter_state(run).status == "queued":
        raise ConflictError("The letter changed while you were typing. Save again to replace it with this text.")
    refuse_barred(letter, edit, current_revision(run.posting.candidate).inputs)
    _change(run, lambda letter: letter.model_copy(update={"pending": edit}))
    queue_task(render_edit, run.posting.candidate, run.id)


@transaction.atomic
def request_draft(run: Run) -> None:
    """A letter is drafted once."""
    if configured_model() is None:
        raise ConflictError("No language model is set up, so there is none to draft the letter.")
    if not _locked(run).value.draft and letter_state(run).status != "queued":
        queue_task(draft_with_model, run.posting.candidate, run.id)


@named_task("write_letter")
def write_cover_letter(run_id: str, call: Call) -> None:
    run = Run.objects.select_related("posting", "revision").filter(pk=run_id, letter=None).first()
    if run and run.report:
        letter, pdf = call(make_letter, run.revision.inputs, run.pinned_posting, run.report, timezone.localdate())
        CoverLetter.objects.get_or_create(run=run, defaults={"value_json": letter.model_dump_json(), "pdf": pdf})


@named_task("render_letter")
def render_edit(run_id: str, call: Call) -> None:
    stored = CoverLetter.objects.filter(run=UUID(run_id)).first()
    if stored and stored.run.report and (edit := stored.value.pending):
        inputs = stored.run.revision.inputs
        letter = edited(stored.value, edit, inputs, timezone.localdate(edit.at))
        letter, pdf = call(checked, letter, inputs, stored.run.report)
        CoverLetter.objects.filter(run=UUID(run_id)).update(value_json=letter.model_dump_json(), pdf=pdf)


@named_task("draft_letter")
def draft_with_model(run_id: str, call: Call) -> None:
    stored, model = CoverLetter.objects.filter(run=UUID(run_id)).first(), configured_model()
    if not (stored and stored.run.report and model) or stored.value.draft:
        return
    run = stored.run
    if why_letter_is_out_of_date(stored):
        raise UserError("Some of its facts have been taken back, so they aren't sent to a model. Rerun the job first.")
    brief = call(write_brief, run.revision.inputs, stored.run.report, stored.value.job)
    reply = answer(run, model, brief.question)
    try:
        if reply.error:
            raise UserError(reply.error)
        draft = call(judge_draft, brief.facts, reply.answer, run.revision.inputs)
    except UserError:
        # A stored reply stands for its question, so this one would answer every later try.
        run.calls.filter(question=brief.question.digest).delete()
        raise
    _change(run, lambda letter: letter.model_copy(update={"draft": draft}))


def _locked(run: Run) -> CoverLetter:
    if stored := CoverLetter.objects.select_for_update().filter(run=run).first():
        return stored
    raise ConflictError("The letter isn't written yet.")


@transaction.atomic
def _change(run: Run, change: Callable[[Letter], Letter]) -> None:
    CoverLetter.objects.filter(run=run).update(value_json=change(_locked(run).value).model_dump_json())
