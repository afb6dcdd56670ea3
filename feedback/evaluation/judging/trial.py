"""One scenario on one set of inputs, by the engine that real runs use."""

import operator
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, Protocol

from feedback.evaluation.judging import scoring
from feedback.evaluation.judging.scenario import Scenario
from feedback.evaluation.judging.scoring import Check
from hermes_resume.engine.gate import content_passes, unsupported_claims
from hermes_resume.engine.pipeline import assess, preview, tailor
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.coverage import coverage
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from hermes_resume.engine.values.report import GateResult, Report, RunOptions
from hermes_resume.engine.values.resume import Line, Resume
from hermes_resume.queue.work import Call
from pool.errors import UserError
from pool.schema.base import Value
from pool.schema.inputs import Inputs
from pool.schema.policy import ScreeningPolicy

# Enough to repay sending the inputs to another process, and far from its time limit.
BATCH_SIZE = 20

reading_of = lru_cache(maxsize=512)(read_posting)


class Trial(Value):
    scenario_id: str
    # A trial with an `error` has neither a decision nor a score.
    decision: Literal["pass", "skip"] | None = None
    score: float | None = None
    # The prefilter's score out of 100, and its reasons for a skip.
    screening_score: int | None = None
    reasons: tuple[Reason, ...] = ()
    coverage: float | None = None
    met: tuple[Check, ...] = ()
    unmet: tuple[Check, ...] = ()
    resume: Resume | None = None
    # A sentence for each thing on the page that the pool doesn't bear out.
    unsupported: tuple[str, ...] = ()
    # Whether a check that needs no PDF would hold the resume.
    held: bool = False
    # Empty unless the resume was rendered.
    gate: tuple[GateResult, ...] = ()
    # With a model, the calls of each run. `score` and `coverage` are then averages, and the page is the first run's.
    calls: tuple[tuple[ModelCall, ...], ...] = ()
    error: str = ""

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.resume.lines if self.resume else ()

    @property
    def gate_failures(self) -> tuple[GateResult, ...]:
        return tuple(result for result in self.gate if not result.passed)

    @property
    def cost(self) -> float:
        return sum(call.cost or 0 for run in self.calls for call in run if not call.reused)


class Replies(Protocol):
    """Keeps a model's replies. Only `ask` is called from other threads."""

    def load(self) -> None: ...

    def ask(self, model: ModelSettings, question: Question, occasion: str) -> ModelCall: ...

    def save(self) -> None: ...


def batches(scenarios: Sequence[Scenario]) -> Iterator[Sequence[Scenario]]:
    return (scenarios[start : start + BATCH_SIZE] for start in range(0, len(scenarios), BATCH_SIZE))


def try_all(inputs: Inputs, scenarios: Sequence[Scenario], call: Call = operator.call) -> list[Trial]:
    """With no model and no PDF, in the order given."""
    return [trial for (trial,) in try_side_by_side([inputs], scenarios, call)]


def try_side_by_side(sides: Sequence[Inputs], scenarios: Sequence[Scenario], call: Call) -> Iterator[list[Trial]]:
    """Each scenario's trial on every side, one after the other, so that its posting is parsed once."""
    for batch in batches(scenarios):
        try:
            results = call(_try_batch, sides, batch)
        except Exception as error:
            results = [[failed(scenario, error)] * len(sides) for scenario in batch]
        yield from results


def try_one(
    inputs: Inputs, scenario: Scenario, model: ModelSettings | None = None, calls: Sequence[ModelCall] = ()
) -> Trial:
    try:
        options = RunOptions(as_of=scenario.as_of, model=model)
        report = preview(inputs, scenario.posting, options, reading_of(scenario.posting), calls if model else None)
        return _scored(inputs, scenario, report)
    except Exception as error:
        return failed(scenario, error)


def with_gate(trial: Trial, inputs: Inputs, scenario: Scenario, model: ModelSettings | None, call: Call) -> Trial:
    """Renders the resume. Its score stays that of the predicted page, as on the side that isn't rendered."""
    if trial.resume is None or trial.gate:
        return trial
    options = RunOptions(as_of=scenario.as_of, model=model)
    try:
        report = call(_rendered, inputs, scenario, options, trial.calls[0] if trial.calls else ())
    except Exception as error:
        return failed(scenario, error, trial.calls)
    return (
        failed(scenario, report.error, trial.calls) if report.error else trial.model_copy(update={"gate": report.gate})
    )


def failed(scenario: Scenario, error: Exception | str, calls: Sequence[Sequence[ModelCall]] = ()) -> Trial:
    message = str(error) if isinstance(error, str | UserError) else f"{type(error).__name__}: {error}"
    return Trial(scenario_id=scenario.id, error=message, calls=tuple(map(tuple, calls)))


def _try_batch(sides: Sequence[Inputs], scenarios: Sequence[Scenario]) -> list[list[Trial]]:
    first, *others = sides
    same_pages = [_without_prefilter(other) == _without_prefilter(first) for other in others]

    def on_every_side(scenario: Scenario) -> Iterator[Trial]:
        yield (known := try_one(first, scenario))
        for other, same_page in zip(others, same_pages, strict=True):
            yield _screened_again(known, other, scenario) if same_page and known.resume else try_one(other, scenario)

    return [list(on_every_side(scenario)) for scenario in scenarios]


def _without_prefilter(inputs: Inputs) -> Inputs:
    """The prefilter's settings decide whether there is a resume, and never what is on it."""
    return inputs.model_copy(update={"policy": inputs.policy.model_copy(update={"screening": ScreeningPolicy()})})


def _screened_again(passed: Trial, inputs: Inputs, scenario: Scenario) -> Trial:
    try:
        report = assess(inputs, scenario.posting, RunOptions(as_of=scenario.as_of), reading_of(scenario.posting))
    except Exception as error:
        return failed(scenario, error)
    if report.screening and report.screening.decision == "pass":
        return passed.model_copy(update={"screening_score": report.screening.score})
    return _scored(inputs, scenario, report)


def _rendered(inputs: Inputs, scenario: Scenario, options: RunOptions, calls: Sequence[ModelCall]) -> Report:
    return tailor(inputs, scenario.posting, options, calls, reading_of(scenario.posting)).report


def _scored(inputs: Inputs, scenario: Scenario, report: Report) -> Trial:
    screening, resume = report.screening, report.resume
    if screening is None:
        return failed(scenario, report.error)
    met, unmet = scoring.met_and_unmet(scenario.expect, resume)
    covered = coverage(report.requirements, resume) if resume else None
    return Trial(
        scenario_id=scenario.id,
        decision=screening.decision,
        score=scoring.score(scenario.expect, screening.decision, met=len(met), covered=covered),
        screening_score=screening.score,
        reasons=screening.reasons if screening.decision == "skip" else (),
        coverage=covered,
        met=met,
        unmet=unmet,
        resume=resume,
        unsupported=unsupported_claims(resume, inputs, report.rewordings) if resume else (),
        held=resume is not None and not content_passes(resume, inputs, report.gaps),
    )
