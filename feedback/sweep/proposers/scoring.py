"""A proposer's way to score an edit: on development scenarios, with no model and no PDF."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from feedback.evaluation.judging.compare import compare
from feedback.evaluation.judging.scenario import Scenario
from feedback.evaluation.judging.trial import Trial, batches, reading_of, try_all
from hermes_resume.engine.pipeline import assess, likeness_of
from hermes_resume.engine.screen import screen
from hermes_resume.engine.values.matching import Screening
from hermes_resume.engine.values.report import Report, RunOptions
from hermes_resume.queue.work import Call
from pool.edits import Edit, SetPolicy, apply
from pool.errors import UserError
from pool.schema.inputs import Inputs

# A job that any other rule skips is skipped under every threshold and weight.
_TUNABLE_RULES = {"score", "must_haves", "years"}
_TOP_SCORE = 100


class Effect(NamedTuple):
    better: tuple[str, ...]
    worse: tuple[str, ...]
    # The mean over all scenarios, in points out of 100.
    gain: float
    tested: int

    @property
    def sentence(self) -> str:
        counts = f"{len(self.better) or 'none'} better and {len(self.worse) or 'none'} worse"
        return f"Of {self.tested} past job{'s' * (self.tested != 1)}, {counts}: {self.gain:+.1f} points out of 100."


class Flips(NamedTuple):
    """The scenarios whose decision an edit changes."""

    righted: list[str]
    wronged: list[str]

    @property
    def net(self) -> int:
        return len(self.righted) - len(self.wronged)


class _Outcome(NamedTuple):
    passes: bool
    # The job's score, if that is all that skips it.
    low_score: int | None

    @classmethod
    def of(cls, screening: Screening) -> "_Outcome":
        only_the_score = [reason.rule for reason in screening.reasons] == ["score"]
        return cls(screening.decision == "pass", screening.score if only_the_score else None)

    def passes_at(self, lower_pass_score: int) -> bool:
        return self.passes or (self.low_score is not None and self.low_score >= lower_pass_score)


class Scorer:
    def __init__(self, inputs: Inputs, scenarios: Sequence[Scenario], call: Call) -> None:
        self._inputs, self._scenarios, self._call = inputs, tuple(scenarios), call
        self._champion_trials: dict[str, Trial] = {}

    @cached_property
    def reports(self) -> dict[str, Report]:
        """Each scenario's reading, matching and screening on the current set-up."""
        reports = (report for batch in batches(self._scenarios) for report in self._call(_assess, self._inputs, batch))
        return {scenario.id: report for scenario, report in zip(self._scenarios, reports, strict=True)}

    def title(self, scenario_id: str) -> str:
        reading = self.reports[scenario_id].reading
        return reading.title if reading else ""

    def failed_rules(self, scenario_id: str) -> set[str]:
        screening = self.reports[scenario_id].screening
        return {reason.rule for reason in screening.reasons} if screening and screening.decision == "skip" else set()

    def rightly_passed(self) -> list[Scenario]:
        wanted = (scenario for scenario in self._scenarios if scenario.expect.decision == "pass")
        return [scenario for scenario in wanted if self.reports[scenario.id].status != "skipped"]

    def with_unmet_expectations(self) -> set[str]:
        """The scenarios whose resume lacks a fact that was asked for, or has one that was not wanted."""
        particular = [one for one in self.rightly_passed() if one.expect.shows or one.expect.omits]
        return {trial.scenario_id for trial in try_all(self._inputs, particular, self._call) if trial.unmet}

    def effect(self, edits: Sequence[Edit], among: Collection[str] | None = None) -> Effect | None:
        """None if the edits can't be made. Scenarios that aren't `among` those named are taken to be unchanged."""
        try:
            challenger = apply(edits, self._inputs)
        except UserError:
            return None
        tried = [scenario for scenario in self._scenarios if among is None or scenario.id in among]
        known = self._champion_trials
        cases = compare(self._inputs, challenger, tried, call=self._call, champion_trials=known.values(), render=False)
        if error := next((case.error for case in cases if case.error), ""):
            raise UserError(f"A scenario couldn't be run. {error}")
        known.update((case.scenario_id, case.before) for case in cases)
        gains = {case.scenario_id: case.gain for case in cases if case.gain}
        return Effect(
            better=tuple(key for key, gain in gains.items() if gain > 0),
            worse=tuple(key for key, gain in gains.items() if gain < 0),
            gain=round(100 * sum(gains.values()) / max(len(self._scenarios), 1), 6),
            tested=len(self._scenarios),
        )

    def flips(self, moves: Sequence[Sequence[SetPolicy]], pass_scores: Sequence[int]) -> list[dict[int, Flips]]:
        """The decisions that each move changes, at each pass score. Screening once is enough for all the scores."""
        # An edit that changes nothing is refused.
        is_strictest = self._inputs.policy.screening.pass_score == _TOP_SCORE
        strictest = [] if is_strictest else [SetPolicy(field="screening.pass_score", value=_TOP_SCORE)]
        challengers = [apply([*move, *strictest], self._inputs).policy for move in moves]
        # These copies share their profile and evidence, so a child process is sent those only once.
        sides = [self._inputs.model_copy(update={"policy": policy}) for policy in challengers]
        tunable = [one for one in self._scenarios if self.failed_rules(one.id) <= _TUNABLE_RULES]
        rows = self._screened(sides, tunable)
        return [
            {score: self._flips(tunable, [row[side].passes_at(score) for row in rows]) for score in pass_scores}
            for side in range(len(sides))
        ]

    def effect_on_decisions(self, edits: Sequence[Edit]) -> tuple[Effect, Flips] | None:
        """A quicker `effect`, for edits that only change which jobs are sought.

        A high pass score can hide the jobs that such an edit lets in. So this also returns the decisions that would
        change at a pass score low enough to admit the wanted ones.
        """
        try:
            challenger = apply(edits, self._inputs)
        except UserError:
            return None
        outcomes = [outcome for (outcome,) in self._screened([challenger], self._scenarios)]
        flipped = self._flips(self._scenarios, [outcome.passes for outcome in outcomes])
        effect = self.effect(edits, among={*flipped.righted, *flipped.wronged})
        pairs = zip(self._scenarios, outcomes, strict=True)
        ruled_out = [(one, outcome) for one, outcome in pairs if self.failed_rules(one.id) - {"score"}]
        wanted = (outcome.low_score for one, outcome in ruled_out if one.expect.decision == "pass")
        needed = min((score for score in wanted if score is not None), default=_TOP_SCORE)
        at_lower_score = self._flips(
            [one for one, _ in ruled_out], [outcome.passes_at(needed) for _, outcome in ruled_out]
        )
        return (effect, at_lower_score) if effect else None

    def _screened(self, sides: Sequence[Inputs], scenarios: Sequence[Scenario]) -> list[list[_Outcome]]:
        assessed = ([(one, self.reports[one.id]) for one in batch] for batch in batches(scenarios))
        return [row for batch in assessed for row in self._call(_outcomes, sides, batch)]

    def _flips(self, scenarios: Sequence[Scenario], passing: Sequence[bool]) -> Flips:
        flips = Flips([], [])
        for scenario, passes in zip(scenarios, passing, strict=True):
            if passes != (self.reports[scenario.id].status != "skipped"):
                is_right = passes == (scenario.expect.decision == "pass")
                (flips.righted if is_right else flips.wronged).append(scenario.id)
        return flips


def _assess(inputs: Inputs, scenarios: Sequence[Scenario]) -> list[Report]:
    return [assess(inputs, one.posting, RunOptions(as_of=one.as_of), reading_of(one.posting)) for one in scenarios]


def _outcomes(sides: Sequence[Inputs], assessed: Sequence[tuple[Scenario, Report]]) -> list[list[_Outcome]]:
    rows = []
    for scenario, report in assessed:
        assert report.reading is not None
        screenings = (
            screen(
                scenario.posting, report.reading, report.requirements, side, scenario.as_of, likeness_of(report.options)
            ).screening
            for side in sides
        )
        rows.append([_Outcome.of(screening) for screening in screenings])
    return rows
