"""Keeping a model's replies to trials, so that work which was cut short goes on without paying for them again."""

import hashlib
from collections import deque
from datetime import datetime, timedelta
from functools import partial
from uuid import uuid4

from django.utils import timezone

from feedback.evaluation.judging.budget import Budget
from feedback.models import TrialCall
from hermes_resume.engine.llm.endpoint import ask
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from hermes_resume.queue.outages import drop_connection, outlasting_outages
from pool.models import Candidate

KEPT_FOR = timedelta(days=30)


def digest(*parts: object) -> str:
    """Digests are stored, so each part's `repr` must be the same in every process."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def replies_since(candidate: Candidate, start: datetime) -> list[ModelCall]:
    """Given a task's start, these are the calls that it has paid for, since such tasks run one at a time."""
    stored = candidate.trial_calls.filter(created_at__gte=start).values_list("value_json", flat=True)
    return [ModelCall.model_validate_json(value) for value in stored]


def only_for_its_cost(candidate: Candidate, call: ModelCall) -> TrialCall:
    """A row that records what a failed call cost. Its key is random, so it is never reused as an answer."""
    return TrialCall(candidate=candidate, key=uuid4().hex, value_json=call.model_dump_json())


class StoredReplies:
    """The `Replies` of one comparison, in the database."""

    def __init__(self, candidate: Candidate, budget: Budget | None = None) -> None:
        self._candidate, self._budget = candidate, budget
        self._known: dict[str, str] = {}
        self._unsaved: deque[TrialCall] = deque()

    def load(self) -> None:
        self._candidate.trial_calls.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
        self._known = {call.key: call.value_json for call in self._candidate.trial_calls.all()}

    def ask(self, model: ModelSettings, question: Question, occasion: str) -> ModelCall:
        key = digest(model.base_url, model.model, question.digest, occasion)
        if known := self._known.get(key):
            return ModelCall.model_validate_json(known).model_copy(update={"reused": True})
        call = self._budget.pay_for(question, model, partial(ask, model)) if self._budget else ask(model, question)
        if not call.error:
            self._unsaved.append(TrialCall(candidate=self._candidate, key=key, value_json=call.model_dump_json()))
        elif call.input_tokens or call.output_tokens:
            self._unsaved.append(only_for_its_cost(self._candidate, call))
        return call

    def save(self) -> None:
        if calls := [self._unsaved.popleft() for _ in range(len(self._unsaved))]:
            drop_connection()
            outlasting_outages(lambda: TrialCall.objects.bulk_create(calls, ignore_conflicts=True))
