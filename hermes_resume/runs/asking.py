"""A run's questions to its model. Each reply is stored as it arrives, and no stored question is paid for again."""

from hermes_resume.engine.llm.endpoint import ask
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from hermes_resume.queue.outages import drop_connection, outlasting_outages
from hermes_resume.runs.models import Run, StoredCall


def stored_calls(run: Run) -> tuple[ModelCall, ...]:
    return tuple(stored.value for stored in run.calls.order_by("pk")) if run.options.model else ()


def answer(run: Run, model: ModelSettings, question: Question) -> ModelCall:
    call = _earlier_answer(run, model, question) or _ask(model, question)
    return outlasting_outages(lambda: _store(run, question, call))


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
    drop_connection()
    return ask(model, question)
