"""A proposer's way to score an edit: on development scenarios, with no model and no PDF."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from feedback.judging.compare import compare
from feedback.judging.scenario import Scenario
from feedback.judging.trial import BATCH_SIZE, Trial, reading_of, try_all
from hermes_resume.background.calling import Call
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.screen import screen
from hermes_resume.engine.values.report import Report, RunOptions
from pool.edits import Edit, SetPolicy, apply
from pool.errors import UserError
from pool.schema.inputs import Inputs

# A job that any other rule skips is skipped under every threshold and weight.
_TUNABLE_RULES = {"score", "must_haves", "years", "unreadable"}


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


class Scorer:
    def __init__(self, inputs: Inputs, scenarios: Sequence[Scenario], call: Call) -> None:
        self._inputs, self._scenarios, self._call = inputs, tuple(scenarios), call
        self._champion_trials: dict[str, Trial] = {}

    @cached_property
    def reports(self) -> dict[str, Report]:
        """Each scenario's reading, matching and screening on today's inputs."""
        reports = (report for batch in _batches(self._scenarios) for report in self._call(_assess, self._inputs, batch))
        return {scenario.id: report for scenario, report in zip(self._scenarios, reports, strict=True)}

    def title(self, scenario_id: str) -> str:
        reading = self.reports[scenario_id].reading
        return reading.title if reading else ""

    def failed_rules(self, scenario_id: str) -> set[str]:
        screening = self.reports[scenario_id].screening
        return {reason.rule for reason in screening.reasons} if screening else set()

    def rightly_passed(self) -> list[Scenario]:
        wanted = (scenario for scenario in self._scenarios if scenario.expect.decision == "pass")
        return [scenario for scenario in wanted if self.reports[scenario.id].status != "skipped"]

    def with_unmet_wishes(self) -> set[str]:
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

    def flips(self, moves: Sequence[SetPolicy]) -> list[Flips]:
        """For each change to the screening policy. Only screening runs again, and only where it may differ."""
        challengers = [apply([move], self._inputs).policy for move in moves]
        # Copies that share their profile and pool are sent to another process as one.
        sides = [self._inputs.model_copy(update={"policy": policy}) for policy in challengers]
        return self._flips(sides, [one for one in self._scenarios if self.failed_rules(one.id) <= _TUNABLE_RULES])

    def effect_on_decisions(self, edits: Sequence[Edit]) -> Effect | None:
        """`effect`, quickly, for edits that only change which jobs are sought."""
        try:
            challenger = apply(edits, self._inputs)
        except UserError:
            return None
        (flipped,) = self._flips([challenger], self._scenarios)
        return self.effect(edits, among={*flipped.righted, *flipped.wronged})

    def _flips(self, sides: Sequence[Inputs], scenarios: Sequence[Scenario]) -> list[Flips]:
        flips = [Flips([], []) for _ in sides]
        for batch in _batches(scenarios):
            rows = self._call(_decisions, sides, [(scenario, self.reports[scenario.id]) for scenario in batch])
            for scenario, decisions in zip(batch, rows, strict=True):
                today = "skip" if self.reports[scenario.id].status == "skipped" else "pass"
                for flipped, decision in zip(flips, decisions, strict=True):
                    if decision != today:
                        (flipped.righted if decision == scenario.expect.decision else flipped.wronged).append(
                            scenario.id
                        )
        return flips


def _batches(scenarios: Sequence[Scenario]) -> Iterator[Sequence[Scenario]]:
    return (scenarios[start : start + BATCH_SIZE] for start in range(0, len(scenarios), BATCH_SIZE))


def _assess(inputs: Inputs, scenarios: Sequence[Scenario]) -> list[Report]:
    return [assess(inputs, one.posting, RunOptions(as_of=one.as_of), reading_of(one.posting)) for one in scenarios]


def _decisions(sides: Sequence[Inputs], assessed: Sequence[tuple[Scenario, Report]]) -> list[list[str]]:
    rows = []
    for scenario, report in assessed:
        assert report.reading is not None
        screenings = (
            screen(scenario.posting, report.reading, report.requirements, side, scenario.as_of) for side in sides
        )
        rows.append([str(screening.decision) for screening in screenings])
    return rows
