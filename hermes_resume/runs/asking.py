"""A run's questions to its model. Each reply is stored as it arrives, and no stored question is paid for again."""

from uuid import UUID

from django.db import Error, connection

from hermes_resume.background.outages import is_outage
from hermes_resume.engine.endpoint import ask
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from hermes_resume.runs.models import Run, StoredCall

# Replies that arrived while the database was away, until their run is tried again.
_unsaved: dict[tuple[UUID, str], ModelCall] = {}


def stored_calls(run: Run) -> tuple[ModelCall, ...]:
    return tuple(stored.value for stored in run.calls.order_by("pk")) if run.options.model else ()


def answer(run: Run, model: ModelSettings, question: Question) -> ModelCall:
    key = (run.pk, question.digest)
    call = _unsaved.pop(key, None) or _earlier_answer(run, model, question) or _ask(model, question)
    try:
        return _store(run, question, call)
    except Error as error:
        if is_outage(error):
            _unsaved[key] = call
        raise


def _store(run: Run, question: Question, call: ModelCall) -> ModelCall:
    # If two workers have this run, the first reply stands for both.
    stored, _ = StoredCall.objects.get_or_create(
        run=run,
        question=question.digest,
        defaults={
            "value_json": call.model_dump_json(),
            "tokens": 0 if call.reused else (call.input_tokens or 0) + (call.output_tokens or 0),
            "seconds": 0 if call.reused else call.seconds,
            "cost": None if call.reused else call.cost,
            "reused": call.reused,
        },
    )
    return stored.value


def _earlier_answer(run: Run, model: ModelSettings, question: Question) -> ModelCall | None:
    earlier = StoredCall.objects.filter(run__posting=run.posting_id, question=question.digest).select_related("run")
    for stored in earlier.defer("run__report_json").order_by("-pk"):
        asked = stored.run.options.model
        if asked and (asked.model, asked.base_url) == (model.model, model.base_url) and not stored.value.error:
            return stored.value.model_copy(update={"reused": True})
    return None


def _ask(model: ModelSettings, question: Question) -> ModelCall:
    # A call can take minutes, which is longer than a database keeps an idle connection.
    if not connection.in_atomic_block:
        connection.close()
    return ask(model, question)
