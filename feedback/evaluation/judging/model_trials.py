"""Trials with a model. Its wording varies, so each scenario is run three times and the scores are averaged."""

from collections.abc import Iterator, Mapping, Sequence
from multiprocessing.pool import AsyncResult, ThreadPool
from statistics import fmean
from typing import Any

from feedback.evaluation.judging.scenario import Scenario
from feedback.evaluation.judging.trial import Replies, Trial, failed, reading_of, try_one
from hermes_resume.engine.llm.endpoint import ask, calls_at_once
from hermes_resume.engine.pipeline import next_question
from hermes_resume.engine.values.coverage import DECIMALS
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.queue.work import Call
from pool.schema.inputs import Inputs

RUNS = 3
_SAVE_EVERY_SECONDS = 0.1


class ModelTrials:
    def __init__(self, model: ModelSettings, call: Call, replies: Replies | None) -> None:
        self.model, self.call, self.replies = model, call, replies
        # After one failed call the result is incomplete whatever follows, so nothing more is paid for.
        self.failure = ""

    def pairs(
        self, champion: Inputs, challenger: Inputs, scenarios: Sequence[Scenario], known: Mapping[str, Trial]
    ) -> Iterator[tuple[Trial, Trial]]:
        def pair(scenario: Scenario) -> tuple[Trial, Trial] | BaseException:
            try:
                before = known.get(scenario.id) or self._trial(champion, scenario, ())
                return before, self._trial(challenger, scenario, before.calls)
            except BaseException as stop:
                # A worker's shutdown is no `Exception`, and the pool would wait for ever on a thread that it ended.
                return stop

        if self.replies:
            self.replies.load()
        with ThreadPool(calls_at_once()) as pool:
            for pending in [pool.apply_async(pair, [scenario]) for scenario in scenarios]:
                self._save_replies_until(pending)
                if isinstance(result := pending.get(), BaseException):
                    raise result
                yield result

    def _save_replies_until(self, pending: AsyncResult[Any]) -> None:
        """Save replies as they arrive. Any that a crash finds unsaved would be paid for twice."""
        is_ready = False
        while self.replies and not is_ready:
            pending.wait(_SAVE_EVERY_SECONDS)
            is_ready = pending.ready()
            self.replies.save()

    def _trial(self, inputs: Inputs, scenario: Scenario, earlier: Sequence[Sequence[ModelCall]]) -> Trial:
        """`earlier` holds the champion's calls, run by run.

        If the challenger asks the same question, it reuses that answer. Otherwise the model's own variation could be
        mistaken for the edit's effect.
        """
        calls: list[list[ModelCall]] = []
        runs = []
        try:
            for number in range(RUNS):
                calls.append([])
                shared = earlier[number] if number < len(earlier) else ()
                error = self._consult(inputs, scenario, number, calls[-1], shared)
                run = failed(scenario, error) if error else self.call(try_one, inputs, scenario, self.model, calls[-1])
                if run.error:
                    return failed(scenario, run.error, calls)
                if not calls[-1]:
                    return run
                runs.append(run)
        except Exception as error:
            return failed(scenario, error, calls)
        return _averaged(runs, calls)

    def _consult(
        self, inputs: Inputs, scenario: Scenario, number: int, calls: list[ModelCall], earlier: Sequence[ModelCall]
    ) -> str:
        """Adds to `calls` until the run has every answer, and returns the error if it can't."""
        answered = {call.question: call for call in earlier if not call.error}
        while question := self.call(_next_question, inputs, scenario, self.model, calls):
            if same := answered.get(question.digest):
                calls.append(same.model_copy(update={"reused": True}))
                continue
            if self.failure:
                return self.failure
            occasion = f"{scenario.id} {number}"
            calls.append(
                self.replies.ask(self.model, question, occasion) if self.replies else ask(self.model, question)
            )
            if error := calls[-1].error:
                self.failure = error
                return error
        return ""


def _next_question(
    inputs: Inputs, scenario: Scenario, model: ModelSettings, calls: Sequence[ModelCall]
) -> Question | None:
    options = RunOptions(as_of=scenario.as_of, model=model)
    return next_question(inputs, scenario.posting, options, calls, reading_of(scenario.posting))


def _averaged(runs: Sequence[Trial], calls: Sequence[Sequence[ModelCall]]) -> Trial:
    def mean(values: Sequence[float | None]) -> float | None:
        numbers = [value for value in values if value is not None]
        return round(fmean(numbers), DECIMALS) if numbers else None

    averages = {
        "score": mean([run.score for run in runs]),
        "coverage": mean([run.coverage for run in runs]),
        "unsupported": tuple(dict.fromkeys(claim for run in runs for claim in run.unsupported)),
        "calls": tuple(map(tuple, calls)),
    }
    return runs[0].model_copy(update=averages)
