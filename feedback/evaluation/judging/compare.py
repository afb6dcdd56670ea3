"""Running the same scenarios with and without a change."""

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from feedback.evaluation.judging.scenario import Scenario
from feedback.evaluation.judging.trial import Replies, Trial, try_side_by_side, with_gate
from hermes_resume.engine.render.paragraphs import paragraphs
from hermes_resume.engine.values.coverage import DECIMALS
from hermes_resume.engine.values.model import ModelSettings
from hermes_resume.queue.work import Call
from pool.schema.base import Value
from pool.schema.inputs import Inputs


class Case(Value):
    scenario_id: str
    before: Trial
    after: Trial

    @property
    def error(self) -> str:
        return self.before.error or self.after.error

    @property
    def gain(self) -> float | None:
        """None if either side failed."""
        if self.before.score is None or self.after.score is None:
            return None
        return round(self.after.score - self.before.score, DECIMALS)

    @property
    def changed(self) -> bool:
        """Whether the decision, the score or the resume differs. False for a case with an error."""
        return not self.error and (bool(self.gain) or self.resume_changed)

    @cached_property
    def resume_changed(self) -> bool:
        before, after = self.before, self.after
        # Most resumes are equal, and laying one out costs far more than seeing that.
        if before.resume == after.resume:
            return (before.held, before.unsupported) != (after.held, after.unsupported)
        return _page(before) != _page(after)


def compare(
    champion: Inputs,
    challenger: Inputs,
    scenarios: Sequence[Scenario],
    *,
    call: Call = operator.call,
    champion_trials: Iterable[Trial] | None = None,
    model: ModelSettings | None = None,
    replies: Replies | None = None,
    progress: Callable[[int, int], object] | None = None,
    render: bool = True,
) -> list[Case]:
    """One case for each scenario, in order.

    `champion_trials` are earlier results to reuse. They must be for the same set-up, engine and model.
    """
    known = {trial.scenario_id: trial for trial in champion_trials or () if not trial.error}
    if model:
        # Loading the endpoint's client would only slow an evaluation that has no model.
        from feedback.evaluation.judging.model_trials import ModelTrials

        pairs = ModelTrials(model, call, replies).pairs(champion, challenger, scenarios, known)
    else:
        pairs = _pairs(champion, challenger, scenarios, known, call)

    cases = []
    for scenario, (before, after) in zip(scenarios, pairs, strict=True):
        case = Case(scenario_id=scenario.id, before=before, after=after)
        if render and not case.error and case.resume_changed:
            after = with_gate(after, challenger, scenario, model, call)
            # The champion's gate matters only to show whether a hold is new, or is over.
            if after.gate_failures or before.held:
                before = with_gate(before, champion, scenario, model, call)
            case = Case(scenario_id=scenario.id, before=before, after=after)
        cases.append(case)
        if progress:
            progress(len(cases), len(scenarios))
    return cases


def _pairs(
    champion: Inputs, challenger: Inputs, scenarios: Sequence[Scenario], known: Mapping[str, Trial], call: Call
) -> Iterator[tuple[Trial, Trial]]:
    on_both = try_side_by_side([champion, challenger], [new for new in scenarios if new.id not in known], call)
    on_challenger = try_side_by_side([challenger], [old for old in scenarios if old.id in known], call)
    for scenario in scenarios:
        before, after = (known[scenario.id], *next(on_challenger)) if scenario.id in known else next(on_both)
        yield before, after


def _page(trial: Trial) -> object:
    """What the reader sees, and whether it is held. The reasons for each line are left out: any weight changes them."""
    resume = trial.resume
    return resume and (paragraphs(resume), resume.page, resume.spacing, trial.held, trial.unsupported)
