"""With a model, a budget and the `gepa` extra: tuning the general writing lessons against the claim checker."""

import json
import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from typing import Any

from gepa.api import optimize
from gepa.core.adapter import EvaluationBatch
from pydantic import BaseModel

from feedback.evaluation.judging.budget import BudgetSpentError
from feedback.evaluation.judging.scenario import Scenario
from feedback.sweep.proposers.free_text import censor
from feedback.sweep.proposers.interface import Idea, Model, Study
from hermes_resume.engine.llm.rewording.judging import judge
from hermes_resume.engine.llm.rewording.prompt import write_brief
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.model import ModelCall, Question
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.wording import Rewording
from pool.edits import AddLesson, Edit, EditLesson, apply
from pool.errors import UserError
from pool.schema.base import one_line
from pool.schema.policy import Condition

PROMPT_VERSION = 1
_INSTRUCTIONS = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
_FEWEST_RESUMES, _MOST_RESUMES = 4, 12
# Also ends the search when the model costs nothing.
_MOST_RESUMES_WRITTEN = 80
_LONGEST_LESSON = 600
_NEW_LESSON = "a new lesson"
# A line left as it was is safe, but a lesson that changes nothing must not win.
_WORTH = {"pending": 1.0, "unchanged": 0.5}

Lessons = dict[str, str]
Written = tuple[Rewording, ...]
logger = logging.getLogger(__name__)


class BetterLesson(BaseModel):
    lesson: str


def tune_writing(study: Study, model: Model) -> Iterator[Idea]:
    has_whole_budget = not model.budget.spent
    resumes = study.scorer.rightly_passed()[:_MOST_RESUMES]
    if len(resumes) < _FEWEST_RESUMES:
        return
    general = (one for one in study.inputs.policy.lessons if one.kind == "instruction" and one.when == Condition())
    seed = {lesson.id: lesson.text for lesson in general if not lesson.retired} or {_NEW_LESSON: ""}
    # Lessons are rewritten from one half and ranked on the other.
    adapter = _Adapter(study, model, seed, ranked_on=resumes[::2])
    with suppress(BudgetSpentError):
        optimize(
            seed_candidate=seed,
            trainset=resumes[1::2],
            valset=resumes[::2],
            adapter=adapter,  # type: ignore[arg-type]
            reflection_minibatch_size=2,
            max_metric_calls=_MOST_RESUMES_WRITTEN,
            stop_callbacks=lambda gepa_state: adapter.stopped_by is not None,
            logger=adapter,
        )
    if adapter.stopped_by and not isinstance(adapter.stopped_by, BudgetSpentError):
        raise adapter.stopped_by
    if not adapter.ranking:
        if has_whole_budget:
            limit = model.budget.limit
            raise UserError(
                f"A budget of {limit:g} is too small to try the present lessons. Raise HERMES_TUNING_BUDGET."
            )
        return
    (before, _), (after, best) = adapter.ranking[0], max(adapter.ranking, key=lambda ranked: ranked[0])
    if after > before:
        expected = (
            f"On {len(adapter.ranked_on)} resumes, the score for new wording that passes the claim checker "
            f"went from {100 * before:.0f} to {100 * after:.0f} out of 100."
        )
        evidence = tuple(scenario.id for scenario in resumes)
        yield Idea("Reword the lessons on writing style.", adapter.edits(best), expected, evidence, aim="writing")


class _Adapter:
    """GEPA's `GEPAAdapter` and `LoggerProtocol`. It keeps its own ranking, which outlasts a search cut short."""

    def __init__(self, study: Study, model: Model, seed: Lessons, ranked_on: list[Scenario]) -> None:
        self.study, self.model, self.seed, self.ranked_on = study, model, seed, ranked_on
        self.ranking: list[tuple[float, Lessons]] = []
        # GEPA swallows what is raised while it reflects.
        self.stopped_by: UserError | None = None

    def edits(self, lessons: Lessons) -> tuple[Edit, ...]:
        known = {lesson.id: lesson for lesson in self.study.inputs.policy.lessons}
        return tuple(
            EditLesson(lesson=known[name].model_copy(update={"text": text}))
            if name in known
            else AddLesson.model_validate({"lesson": {"kind": "instruction", "text": text}})
            for name, text in lessons.items()
            if text != self.seed[name]
        )

    def evaluate(
        self, batch: list[Scenario], candidate: Lessons, capture_traces: bool = False
    ) -> EvaluationBatch[Written, Written]:
        written = [self._write(scenario, candidate) for scenario in batch]
        scores = [fmean(_WORTH.get(line.status, 0) for line in lines) if lines else 1.0 for lines in written]
        if batch == self.ranked_on:
            self.ranking.append((fmean(scores), dict(candidate)))
        return EvaluationBatch(outputs=written, scores=scores, trajectories=written if capture_traces else None)

    def make_reflective_dataset(
        self, candidate: Lessons, eval_batch: EvaluationBatch[Written, Written], components_to_update: list[str]
    ) -> dict[str, list[dict[str, Any]]]:
        # A fault's detail can quote a note, so only its kind is sent.
        examples = [
            {"own": line.own, "written": line.text, "refused_for": [fault.kind for fault in line.faults]}
            for lines in eval_batch.outputs
            for line in lines
        ]
        return dict.fromkeys(components_to_update, examples)

    def propose_new_texts(
        self, candidate: Lessons, reflective_dataset: Mapping[str, Sequence[object]], components_to_update: list[str]
    ) -> Lessons:
        texts = {}
        for name in components_to_update:
            data = {"lesson": censor(self.study.inputs)(candidate[name]), "examples": reflective_dataset[name]}
            question = Question("tune", PROMPT_VERSION, _INSTRUCTIONS, json.dumps(data), BetterLesson)
            text = one_line(BetterLesson.model_validate_json(self._ask(question).answer).lesson)
            texts[name] = text if 0 < len(text) <= _LONGEST_LESSON else candidate[name]
        return texts

    def log(self, message: str) -> None:
        """GEPA would print its progress, with the lessons in it, among a command's results."""
        logger.debug("GEPA: %s", message)

    def _write(self, scenario: Scenario, lessons: Lessons) -> Written:
        inputs = apply(self.edits(lessons), self.study.inputs)
        reading = self.study.scorer.reports[scenario.id].reading
        assert reading is not None
        report = preview(inputs, scenario.posting, RunOptions(as_of=scenario.as_of), reading)
        brief = write_brief(inputs, report, report.lines)
        return judge(brief, self._ask(brief.question), inputs) if brief else ()

    def _ask(self, question: Question) -> ModelCall:
        """Replies reused from earlier sweeps are charged too, so that a repeated search stops at the same point."""
        if self.stopped_by:
            raise self.stopped_by
        try:
            if question.digest in self.model.paid_for:
                return self.model.ask(question)
            return self.model.budget.pay_for(question, self.model.settings, self.model.ask)
        except UserError as error:
            self.stopped_by = error
            raise
