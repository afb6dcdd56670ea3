"""The stored results of running jobs with and without an edit or a lesson, and whether they show a gain."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from django.utils import timezone

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.judging.compare import Case
from feedback.evaluation.judging.sign_flip import sign_flip
from feedback.evaluation.judging.verdict import PROMISING_P, WORSE_P
from feedback.evaluation.replies import digest
from feedback.models import StoredScenario
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.jobs.models import JobPosting
from pool.schema.base import Value


class Observation(Value):
    """One posting. `before` is without the edit or the lesson, and `after` is with it."""

    title: str
    company_name: str
    job_id: str | None
    run_id: str | None
    # Both are None unless the posting is a development scenario, since only those may be scored.
    scenario_id: str | None
    gain: float | None
    decision_before: str | None
    decision_after: str | None
    coverage_before: float | None
    coverage_after: float | None
    resume_changed: bool
    # How many more of the scenario's `shows` and `omits` are met.
    wishes_met: int

    @property
    def decision_changed(self) -> bool:
        return self.decision_before != self.decision_after

    @property
    def changed(self) -> bool:
        return self.resume_changed or self.decision_changed or bool(self.gain)


def observe(case: Case, source: StoredScenario | JobPosting) -> Observation:
    reviewed = isinstance(source, StoredScenario)
    job = source.job if isinstance(source, StoredScenario) else source
    return Observation(
        title=source.title,
        company_name=source.company_name,
        job_id=str(job.pk) if job else None,
        run_id=str(job.latest_run_id) if job and job.latest_run_id else None,
        scenario_id=str(source.pk) if reviewed else None,
        gain=case.gain if reviewed else None,
        decision_before=case.before.decision,
        decision_after=case.after.decision,
        coverage_before=case.before.coverage,
        coverage_after=case.after.coverage,
        resume_changed=case.resume_changed,
        wishes_met=len(case.after.met) - len(case.before.met) if reviewed else 0,
    )


def stored(observations: Iterable[Observation]) -> list[dict[str, Any]]:
    """The worst first, and those that didn't change last."""
    return [seen.model_dump() for seen in sorted(observations, key=lambda seen: (not seen.changed, seen.gain or 0))]


def observations_in(cases: Iterable[dict[str, Any]]) -> list[Observation]:
    return [Observation.model_validate(case) for case in cases]


def gains_in(observations: Iterable[Observation]) -> list[float]:
    return [seen.gain for seen in observations if seen.gain is not None]


def did_good(observations: Sequence[Observation]) -> bool:
    return _is_significant(observations, 1)


def did_harm(observations: Sequence[Observation]) -> bool:
    return _is_significant(observations, -1)


def _is_significant(observations: Sequence[Observation], side: int) -> bool:
    """`side` is 1 for a gain and -1 for a loss. Decisions matter more than coverage, so fewer changed ones suffice."""
    scores = [side * gain for gain in gains_in(observations)]
    decisions = [side * gain for gain in gains_in(seen for seen in observations if seen.decision_changed)]
    return sum(scores) > 0 and (sign_flip(scores) <= WORSE_P or sign_flip(decisions) <= PROMISING_P)


def mean_gain(observations: Sequence[Observation]) -> float:
    return round(fmean(gains_in(observations)), 4)


def tally(observations: Sequence[Observation]) -> str:
    gains = gains_in(observations)
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    return (
        f"{len(gains)} reviewed job{'' if len(gains) == 1 else 's'}: {better or 'none'} better, {worse or 'none'} worse"
    )


def points(gain: float | None) -> float | None:
    return None if gain is None else round(100 * gain, 1) + 0.0


def fingerprint(scenarios: Iterable[StoredScenario], *others: object) -> str:
    """A digest of what a measurement depends on. It isn't repeated while this stays the same."""
    return digest(ENGINE_VERSION, [(row.pk, row.expect) for row in scenarios], *others)


def for_today(fingerprint: str, budget: Budget) -> str:
    """The fingerprint to store when the model fails or the budget runs out, so that the retry waits a day."""
    return digest(fingerprint, timezone.localdate(), budget.setting)


def why_unfinished(compared: Sequence[Case]) -> str:
    if errors := [case.error for case in compared if case.error]:
        return f"{len(errors)} of {len(compared)} jobs couldn't be run. It will be tried again. {errors[0]}"
    return ""
