"""Which lessons had a say in which scenario. This runs in child processes, which have no Django."""

from collections.abc import Sequence

from feedback.evaluation.judging.scenario import Scenario
from feedback.evaluation.judging.trial import reading_of, try_one
from hermes_resume.engine.select.lessons import applies
from pool.schema.inputs import Inputs


def exercised_lessons(inputs: Inputs, scenarios: Sequence[Scenario]) -> list[set[str]]:
    return [_exercised_in(scenario, inputs) for scenario in scenarios]


def _exercised_in(scenario: Scenario, inputs: Inputs) -> set[str]:
    """No lesson has a say in a skip. A scenario that fails is kept, so that its error isn't taken for one."""
    trial, lessons = try_one(inputs, scenario), inputs.policy.lessons
    if trial.error:
        return {lesson.id for lesson in lessons}
    return {lesson.id for lesson in lessons if trial.resume and applies(lesson, reading_of(scenario.posting))}
