"""Works out the next question for the model, or the finished rewordings, from the calls made so far."""

from collections.abc import Callable, Sequence

from hermes_resume.engine.llm.rewording import Progress
from hermes_resume.engine.llm.rewording.judging import after_entailment, after_second_opinion, doubts, judge
from hermes_resume.engine.llm.rewording.prompt import Brief
from hermes_resume.engine.values.model import ModelCall, ModelSettings
from hermes_resume.engine.values.wording import Rewording
from pool.schema.inputs import Inputs


def progress(
    brief: Brief,
    inputs: Inputs,
    settings: ModelSettings,
    calls: Sequence[ModelCall],
    judged: Callable[[Brief, ModelCall, Inputs], tuple[Rewording, ...]] = judge,
) -> Progress:
    answers = {call.question: call for call in reversed(calls) if not call.error}
    if not (written := answers.get(brief.question.digest)):
        return Progress(brief.question)
    rewordings = judged(brief, written, inputs)
    if settings.entailment:
        return Progress(None, after_entailment(rewordings), (written,))
    if not settings.second_opinion or not (question := doubts(rewordings)):
        return Progress(None, rewordings, (written,))
    if not (verified := answers.get(question.digest)):
        return Progress(question, (), (written,))
    return Progress(None, after_second_opinion(rewordings, verified), (written, verified))
