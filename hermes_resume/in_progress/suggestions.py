"""Three wordings of one fact, which the worker gets from the run's model."""

from typing import NamedTuple

from django.db import transaction

from feedback.evaluation.replies import only_for_its_cost
from hermes_resume.engine.llm.endpoint import ask
from hermes_resume.engine.values.model import ModelCall
from hermes_resume.engine.values.wording import Rewording
from hermes_resume.in_progress.models import Suggestion
from hermes_resume.queue.outages import drop_connection
from hermes_resume.queue.tasks import latest_task, queue_task
from hermes_resume.queue.work import Call, named_task
from hermes_resume.runs.models import Run
from pool.errors import ConflictError, UserError
from pool.revisions import current_revision
from pool.schema.evidence import Fact


class Suggested(NamedTuple):
    wordings: tuple[Rewording, ...] = ()
    is_awaited: bool = False
    error: str = ""


@transaction.atomic
def ask_for_wordings(run: Run, fact_id: str) -> None:
    if not run.options.model:
        raise ConflictError("This run was made without a model. Connect one, and rerun the job.")
    suggestion, _ = Suggestion.objects.get_or_create(run=run, fact=fact_id)
    task = latest_task(find_wordings, suggestion.pk)
    if task is None or task.finished_at:
        Suggestion.objects.filter(pk=suggestion.pk).update(wordings_json="[]")
        queue_task(find_wordings, run.posting.candidate, suggestion.pk)


def suggested(run: Run, fact: Fact) -> Suggested:
    """Wordings of a fact that has been corrected since are left out."""
    suggestion = Suggestion.objects.filter(run=run, fact=fact.id).first()
    if not suggestion or not (task := latest_task(find_wordings, suggestion.pk)):
        return Suggested()
    wordings = tuple(new for new in suggestion.wordings if new.facts[0].text == fact.text)
    return Suggested(wordings, task.finished_at is None, task.error)


@named_task("suggest_wordings")
def find_wordings(suggestion_id: str, call: Call) -> None:
    # The web server never pays for loading the claim checker.
    from hermes_resume.engine.llm.rewording.asking import progress
    from hermes_resume.engine.llm.rewording.judging import judge_alternatives
    from hermes_resume.engine.llm.rewording.prompt import suggestion_brief

    suggestion = Suggestion.objects.filter(pk=suggestion_id).first()
    if not suggestion or suggestion.wordings:
        return
    run, candidate = suggestion.run, suggestion.run.posting.candidate
    settings, inputs = run.options.model, current_revision(candidate).inputs
    assert settings is not None
    assert run.report is not None
    if not (placed := inputs.find_fact(suggestion.fact)) or placed.fact.hidden:
        raise UserError("This fact has been hidden or removed since, so it wasn't sent to the model.")
    if not (brief := suggestion_brief(inputs, run.report, placed)):
        raise UserError("This line holds a name or contact details, which are never sent to the model.")

    calls: list[ModelCall] = []
    while (so_far := call(progress, brief, inputs, settings, calls, judge_alternatives)).unanswered:
        drop_connection()
        calls.append(ask(settings, so_far.unanswered))
        only_for_its_cost(candidate, calls[-1]).save()
        if calls[-1].error:
            raise UserError(calls[-1].error)
    if not so_far.rewordings:
        raise UserError("The model found no other way to say it.")
    Suggestion.objects.filter(pk=suggestion.pk).update(
        wordings_json=Suggestion.WORDINGS.dump_json(so_far.rewordings).decode()
    )
