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

from feedback.judging.scenario import Scenario
from feedback.sweep.proposers.free_text import censor
from feedback.sweep.proposers.interface import Idea, Model, Study
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.rewording.judging import judge
from hermes_resume.engine.rewording.prompt import write_brief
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


class BudgetSpentError(Exception):
    pass


def tune_writing(study: Study, budget: float) -> Iterator[Idea]:
    if not study.model:
        return
    if study.model.settings.input_price is None or study.model.settings.output_price is None:
        raise UserError("A budget needs prices. Set HERMES_LLM_INPUT_PRICE and HERMES_LLM_OUTPUT_PRICE.")
    resumes = study.scorer.rightly_passed()[:_MOST_RESUMES]
    if len(resumes) < _FEWEST_RESUMES:
        return
    general = (one for one in study.inputs.policy.lessons if one.kind == "instruction" and one.when == Condition())
    seed = {lesson.id: lesson.text for lesson in general if not lesson.retired} or {_NEW_LESSON: ""}
    # Lessons are rewritten from one half and ranked on the other.
    adapter = _Adapter(study, study.model, budget, seed, ranked_on=resumes[::2])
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
    if isinstance(adapter.stopped_by, UserError):
        raise adapter.stopped_by
    if not adapter.ranking:
        raise UserError(f"A budget of {budget:g} is too small to try the present lessons. Raise HERMES_TUNING_BUDGET.")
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

    def __init__(self, study: Study, model: Model, budget: float, seed: Lessons, ranked_on: list[Scenario]) -> None:
        self.study, self.model, self.left, self.seed, self.ranked_on = study, model, budget, seed, ranked_on
        self.ranking: list[tuple[float, Lessons]] = []
        # GEPA swallows what is raised while it reflects.
        self.stopped_by: Exception | None = None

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
        brief = write_brief(inputs, reading, report.requirements, report.lines)
        return judge(brief, self._ask(brief.question), inputs) if brief else ()

    def _ask(self, question: Question) -> ModelCall:
        """No call is made unless what is left would pay for its longest possible reply."""
        settings = self.model.settings
        # A token is at least a byte.
        prompt = len(f"{question.system}{question.user}".encode()) * (settings.input_price or 0)
        dearest = (prompt + settings.max_output_tokens * (settings.output_price or 0)) / 1_000_000
        if self.stopped_by or dearest > self.left:
            self.stopped_by = self.stopped_by or BudgetSpentError()
            raise self.stopped_by
        try:
            call = self.model.ask(question)
        except UserError as error:
            self.stopped_by = error
            raise
        # Replies kept from an earlier sweep count as well, so that the same study ends at the same place, for nothing.
        self.left -= dearest if call.cost is None else call.cost
        return call
