"""The rule for tuning: promising on development scenarios, then confirmed on the holdout."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal

from feedback.evaluation.judging.compare import Case
from feedback.evaluation.judging.scenario import Scenario, falls_in_holdout
from feedback.evaluation.judging.sign_flip import sign_flip
from hermes_resume.engine.posting.header import read_header
from pool.schema.base import Value

Verdict = Literal["improved", "worse", "inconclusive", "incomplete"]

MIN_SCENARIOS = 40
PROMISING_P = 0.20
CONFIRMED_P = 0.05
WORSE_P = 0.05
# Fewer changed scenarios can't reach `CONFIRMED_P`, however large their gains.
MIN_HOLDOUT = 5


class Judgement(Value):
    """Every figure is of the development scenarios. The holdout can change only the verdict and the flags."""

    verdict: Verdict
    # Good enough on development scenarios to be worth a look at the holdout.
    promising: bool = False
    # It was promising, and the holdout didn't agree.
    unconfirmed: bool = False
    # The change adds a claim that the evidence doesn't support.
    blocked: bool = False
    too_few: bool = False
    tested: int
    changed: int
    better: int
    worse: int
    errors: int
    # From 0 to 1. None if there is nothing to average, or a scenario failed.
    mean_before: float | None = None
    mean_after: float | None = None
    mean_gain: float | None = None
    p_better: float | None = None
    p_worse: float | None = None
    new_claims: tuple[str, ...] = ()


def split(scenarios: Sequence[Scenario]) -> tuple[list[Scenario], list[Scenario]]:
    """Divide the scenarios of a file into development and holdout."""
    development: list[Scenario] = []
    holdout: list[Scenario] = []
    for scenario in scenarios:
        posting = scenario.posting
        employer = posting.company_name or read_header(posting.job_description).company
        is_held_back = len(scenarios) >= MIN_SCENARIOS and falls_in_holdout(posting, employer)
        (holdout if is_held_back else development).append(scenario)
    return development, holdout


def judge_development(cases: Sequence[Case], suite_size: int) -> Judgement:
    """Only `judge_holdout` can say `improved`. `suite_size` counts all scenarios, the holdout included."""
    gains, claims = gains_of(cases), new_unsupported_claims(cases)
    counted = Judgement(
        verdict="incomplete" if len(gains) < len(cases) else "inconclusive",
        blocked=bool(claims),
        too_few=suite_size < MIN_SCENARIOS,
        tested=len(cases),
        changed=sum(case.changed for case in cases),
        better=sum(gain > 0 for gain in gains),
        worse=sum(gain < 0 for gain in gains),
        errors=len(cases) - len(gains),
        new_claims=claims,
    )
    if counted.errors or not cases:
        return counted
    p_better, p_worse = sign_flip(gains), sign_flip(-gain for gain in gains)
    measured = {
        "verdict": "worse" if p_worse <= WORSE_P else "inconclusive",
        "promising": p_better <= PROMISING_P and not counted.too_few and not counted.blocked,
        "mean_before": _mean(case.before.score for case in cases),
        "mean_after": _mean(case.after.score for case in cases),
        "mean_gain": _mean(gains),
        "p_better": p_better,
        "p_worse": p_worse,
    }
    return counted.model_copy(update=measured)


def judge_holdout(development: Judgement, holdout: Sequence[Case]) -> Judgement:
    """The final test. It changes nothing unless `development` is promising, so don't spend a look before then."""
    if not development.promising:
        return development
    if any(case.error for case in holdout):
        return development.model_copy(update={"verdict": "incomplete"})
    if new_unsupported_claims(holdout):
        return development.model_copy(update={"blocked": True})
    if sign_flip(gains_of(holdout)) <= CONFIRMED_P:
        return development.model_copy(update={"verdict": "improved"})
    return development.model_copy(update={"unconfirmed": True})


def gains_of(cases: Iterable[Case]) -> list[float]:
    return [gain for case in cases if (gain := case.gain) is not None]


def new_unsupported_claims(cases: Sequence[Case]) -> tuple[str, ...]:
    """The claims that only the challenger prints. One that the champion prints for any posting isn't new."""
    old = {claim for case in cases for claim in case.before.unsupported}
    printed = (claim for case in cases if not case.error for claim in case.after.unsupported)
    return tuple(dict.fromkeys(claim for claim in printed if claim not in old))


def summary(judgement: Judgement) -> str:
    """As in "Tested on 42 past jobs: 6 better, none worse." """
    if not judgement.tested:
        return "There are no past jobs to test it on."
    jobs = "1 past job" if judgement.tested == 1 else f"{judgement.tested} past jobs"
    if judgement.errors:
        return f"The test is incomplete: {judgement.errors} of {jobs} couldn't be run."
    return f"Tested on {jobs}: {judgement.better or 'none'} better, {judgement.worse or 'none'} worse."


def explain(judgement: Judgement) -> str:
    """The summary, and what it means for a tuning edit."""
    return f"{summary(judgement)} {_meaning(judgement)}".strip()


def _meaning(judgement: Judgement) -> str:
    if judgement.blocked:
        return "It is blocked, because it prints a claim that the candidate's facts don't support."
    if judgement.errors or not judgement.tested:
        return ""
    if judgement.verdict == "incomplete":
        return "The final test is incomplete: a job that was held back couldn't be run."
    if judgement.verdict == "worse":
        return "It does more harm than chance would explain."
    if judgement.verdict == "improved":
        return "The jobs that were held back confirm the gain."
    if judgement.unconfirmed:
        return "The gain is unconfirmed: the jobs that were held back don't bear it out."
    if judgement.promising:
        return "It looks promising, and the final test can confirm it."
    if not judgement.better and not judgement.worse:
        return "It makes no difference to the score."
    if judgement.too_few:
        return f"It takes {MIN_SCENARIOS} scenarios to prove a gain."
    return "That could be chance."


def _mean(scores: Iterable[float | None]) -> float:
    return round(fmean(score for score in scores if score is not None), 4)
