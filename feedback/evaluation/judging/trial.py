"""Running and scoring one scenario on one set-up, with the engine that real runs use."""

import operator
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import Literal, Protocol

from feedback.evaluation.judging.scenario import Expectation, Scenario
from hermes_resume.engine.gate import content_passes, unsupported_claims
from hermes_resume.engine.pipeline import assess, preview, tailor
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.select.lessons import applies
from hermes_resume.engine.values.coverage import DECIMALS, coverage
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from hermes_resume.engine.values.report import GateResult, Report, RunOptions
from hermes_resume.engine.values.resume import Line, Resume
from hermes_resume.queue.work import Call
from pool.errors import UserError
from pool.schema.base import Value
from pool.schema.inputs import Inputs
from pool.schema.policy import ScreeningPolicy

# Large enough to be worth sending to a child process, and small enough to stay within its time limit.
BATCH_SIZE = 20

reading_of = lru_cache(maxsize=512)(read_posting)


class Check(Value):
    """One thing expected of a resume."""

    kind: Literal["shows", "omits"]
    fact: str


def met_and_unmet(expect: Expectation, resume: Resume | None) -> tuple[tuple[Check, ...], tuple[Check, ...]]:
    printed = {fact.id for line in resume.lines for fact in line.facts} if resume else set()
    results = {Check(kind="shows", fact=fact): fact in printed for fact in expect.shows}
    results |= {Check(kind="omits", fact=fact): fact not in printed for fact in expect.omits}
    return tuple(check for check in results if results[check]), tuple(check for check in results if not results[check])


def score(expect: Expectation, decision: str, *, met: int = 0, covered: float | None = None) -> float:
    """From 0 to 1. The automatic checks play no part, so loosening them gains nothing."""
    if decision != expect.decision:
        return 0.0
    if decision == "skip":
        return 1.0
    grades = [] if covered is None else [covered]
    if expected := len(expect.shows) + len(expect.omits):
        grades.append(met / expected)
    return round(0.5 + 0.5 * fmean(grades or [1]), DECIMALS)


class Trial(Value):
    scenario_id: str
    # A trial with an `error` has neither a decision nor a score.
    decision: Literal["pass", "skip"] | None = None
    score: float | None = None
    # The screening score out of 100, and the reasons for a skip.
    screening_score: int | None = None
    reasons: tuple[Reason, ...] = ()
    coverage: float | None = None
    met: tuple[Check, ...] = ()
    unmet: tuple[Check, ...] = ()
    resume: Resume | None = None
    # A sentence for each claim on the page that the evidence doesn't support.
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
    """For each scenario, its trial on each set-up. They are run together so that the posting is read once."""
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


def lessons_used(inputs: Inputs, scenarios: Sequence[Scenario]) -> list[set[str]]:
    """For each scenario, the ids of the lessons that apply to its resume."""
    return [_lessons_used_in(scenario, inputs) for scenario in scenarios]


def _lessons_used_in(scenario: Scenario, inputs: Inputs) -> set[str]:
    """A skip uses no lessons. A failure counts as using all, so that its error is reported and not taken for a skip."""
    trial, lessons = try_one(inputs, scenario), inputs.policy.lessons
    if trial.error:
        return {lesson.id for lesson in lessons}
    return {lesson.id for lesson in lessons if trial.resume and applies(lesson, reading_of(scenario.posting))}


def with_gate(trial: Trial, inputs: Inputs, scenario: Scenario, model: ModelSettings | None, call: Call) -> Trial:
    """Render the PDF to add the automatic checks. The score is left alone, so both sides are still scored alike."""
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
    """Screening settings decide whether there is a resume, and never what is on it."""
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
    met, unmet = met_and_unmet(scenario.expect, resume)
    covered = coverage(report.requirements, resume) if resume else None
    return Trial(
        scenario_id=scenario.id,
        decision=screening.decision,
        score=score(scenario.expect, screening.decision, met=len(met), covered=covered),
        screening_score=screening.score,
        reasons=screening.reasons if screening.decision == "skip" else (),
        coverage=covered,
        met=met,
        unmet=unmet,
        resume=resume,
        unsupported=unsupported_claims(resume, inputs, report.rewordings) if resume else (),
        held=resume is not None and not content_passes(resume, inputs, report.gaps),
    )
