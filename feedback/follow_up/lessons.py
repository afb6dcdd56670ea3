"""Measuring each lesson by leaving it out, and proposing to retire those that do nothing or harm."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.judging.compare import compare
from feedback.evaluation.judging.trial import batches, lessons_used
from feedback.evaluation.replies import StoredReplies, digest
from feedback.evaluation.scenarios import development
from feedback.follow_up import cases
from feedback.follow_up.cases import Observation
from feedback.follow_up.reverting import AUTHOR, remarks_on
from feedback.models import LessonMeasure, Proposal, StoredScenario
from feedback.proposals.proposing import propose
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.queue.work import Call
from pool.edits import AddLesson, EditLesson
from pool.edits.draft import Draft
from pool.edits.phrasing import contents
from pool.models import Candidate, Revision
from pool.revisions import current_revision, locked_revision
from pool.schema.inputs import Inputs
from pool.schema.policy import Lesson

PROPOSER = "lessons"
# A lesson must apply to this many resumes before it is said to do nothing.
MIN_RESUMES = 5
# The newest scenarios that a lesson is tried on. A model's runs cost money.
MAX_RESUMES = 100
MAX_RESUMES_WITH_MODEL = 10

Outcome = LessonMeasure.Outcome


class MeasuredLesson(NamedTuple):
    lesson: Lesson
    words: str
    measure: LessonMeasure | None


def lesson_hash(lesson: Lesson) -> str:
    """`retired` is left out, so that a retired lesson keeps its last measure."""
    return digest(lesson.model_dump_json(exclude={"retired"}))


def measured_lessons(revision: Revision) -> list[MeasuredLesson]:
    known = LessonMeasure.objects.filter(candidate=revision.candidate_id).select_related("retirement")
    measures = {measure.lesson_hash: measure for measure in known}
    draft = Draft(revision.inputs)
    return [
        MeasuredLesson(
            lesson, contents("lesson", lesson.model_dump() | {"retired": ""}, draft), measures.get(lesson_hash(lesson))
        )
        for lesson in revision.inputs.policy.lessons
    ]


def measure_lessons(candidate: Candidate, call: Call, budget: Budget) -> None:
    tester = _LessonTester(candidate, call, budget)
    inputs = tester.revision.inputs
    for known in measured_lessons(tester.revision):
        if known.lesson.retired:
            continue
        measure, fingerprint = known.measure, tester.fingerprint(known.lesson, inputs)
        if measure is None or measure.fingerprint not in (fingerprint, cases.for_today(fingerprint, budget)):
            measure = _save(tester.measure(known.lesson, inputs, fingerprint), known)
        # Of two lessons that do the same, each seems useless beside the other. Only the first should go.
        if measure.retirement and measure.retirement.status == Proposal.Status.PENDING:
            inputs = _without(known.lesson, inputs)


class _LessonTester:
    def __init__(self, candidate: Candidate, call: Call, budget: Budget) -> None:
        self.revision = current_revision(candidate)
        self.scenarios = list(development(candidate).select_related("job").reverse())
        self.model = configured_model()
        self.call, self.budget = call, budget

    def fingerprint(self, lesson: Lesson, inputs: Inputs) -> str:
        if not lesson.is_about_style:
            return cases.fingerprint(self.scenarios, inputs.model_dump_json())
        # Measuring it costs money, so it is repeated only for another model or twice as many scenarios.
        return cases.fingerprint((), self.model, len(self._scenarios_using(lesson)).bit_length() if self.model else 0)

    def measure(self, lesson: Lesson, inputs: Inputs, fingerprint: str) -> LessonMeasure:
        measure = LessonMeasure(
            candidate=self.revision.candidate,
            lesson_id=lesson.id,
            lesson_hash=lesson_hash(lesson),
            revision=self.revision,
            outcome=Outcome.NOT_MEASURED,
            scenarios=0,
            fingerprint=fingerprint,
            measured_at=timezone.now(),
        )
        model = self.model if lesson.is_about_style else None
        if lesson.is_about_style and model is None:
            measure.summary = "It guides only what a model writes, and no model is set."
            return measure
        chosen = self._scenarios_using(lesson)[: MAX_RESUMES_WITH_MODEL if model else MAX_RESUMES]
        values = [scenario.value for scenario in chosen]
        without, replies = _without(lesson, inputs), StoredReplies(self.revision.candidate, self.budget)
        compared = compare(without, inputs, values, call=self.call, model=model, replies=replies, render=False)
        if why := cases.why_unfinished(compared):
            measure.summary = why
            measure.fingerprint = cases.for_today(fingerprint, self.budget) if model else ""
        else:
            _set_outcome(measure, [cases.observe(case, row) for case, row in zip(compared, chosen, strict=True)])
        return measure

    def _scenarios_using(self, lesson: Lesson) -> list[StoredScenario]:
        """Those that meet the lesson's condition and get a resume."""
        return [row for row, ids in zip(self.scenarios, self._lessons_used, strict=True) if lesson.id in ids]

    @cached_property
    def _lessons_used(self) -> list[set[str]]:
        inputs, values = self.revision.inputs, [scenario.value for scenario in self.scenarios]
        return [ids for batch in batches(values) for ids in self.call(lessons_used, inputs, batch)]


def _without(lesson: Lesson, inputs: Inputs) -> Inputs:
    others = tuple(other for other in inputs.policy.lessons if other.id != lesson.id)
    return inputs.model_copy(update={"policy": inputs.policy.model_copy(update={"lessons": others})})


def _set_outcome(measure: LessonMeasure, seen: Sequence[Observation]) -> None:
    measure.scenarios, measure.cases = len(seen), cases.stored(seen)
    measure.summary = f"Tried on {cases.tally(seen)}."
    # What a reviewer asked for outranks the coverage that it costs elsewhere.
    if (wishes := sum(one.wishes_met for one in seen)) > 0 or cases.did_good(seen):
        measure.outcome = Outcome.HELPS
        if wishes > 0:
            measure.summary += " Without it, a correction that a reviewer made would be lost."
    elif cases.did_harm(seen):
        measure.outcome = Outcome.HARMS
    elif len(seen) < MIN_RESUMES:
        measure.summary = f"It takes {MIN_RESUMES} reviewed resumes that it applies to, and it has {len(seen)}."
        return
    elif any(one.changed for one in seen):
        measure.outcome = Outcome.UNCLEAR
    else:
        measure.outcome = Outcome.NOTHING
        measure.summary = f"All {len(seen)} reviewed resumes that it applies to are the same without it."
    measure.gain = cases.mean_gain(seen)


def _is_a_correction(lesson: Lesson, candidate: Candidate) -> bool:
    """Whether a reviewer asked for it. It may seem to do nothing only because their job is in the holdout."""
    asked_for = candidate.proposals.filter(status=Proposal.Status.APPROVED, proposer="", feedback__isnull=False)
    edits = (edit for proposal in asked_for.filter(edits_json__contains=lesson.id) for edit in proposal.edits)
    return not lesson.is_about_style and any(
        isinstance(edit, AddLesson) and edit.lesson.id == lesson.id for edit in edits
    )


@transaction.atomic
def _save(measure: LessonMeasure, known: MeasuredLesson) -> LessonMeasure:
    # A sweep and the schedule can get here together.
    current = locked_revision(measure.candidate)
    if earlier := measure.candidate.lesson_measures.filter(lesson_hash=measure.lesson_hash).first():
        measure.pk, measure.retirement = earlier.pk, earlier.retirement
    is_idle = measure.outcome == Outcome.NOTHING and not _is_a_correction(known.lesson, measure.candidate)
    is_useless = is_idle or measure.outcome == Outcome.HARMS
    if is_useless and measure.retirement is None and known.lesson in current.inputs.policy.lessons:
        reason = f"{measure.get_outcome_display()}. {measure.summary}"
        worse = [seen for seen in cases.observations_in(measure.cases) if (seen.gain or 0) < 0]
        regained = f"About {cases.points(-(measure.gain or 0))} points more on the jobs that it applies to."
        measure.retirement = propose(
            current,
            [EditLesson(lesson=known.lesson.model_copy(update={"retired": reason}))],
            author=AUTHOR,
            proposer=PROPOSER,
            summary=f"Retire a lesson that {measure.get_outcome_display().lower()}: {known.words}",
            evidence=list(remarks_on(measure.candidate, worse)),
            prompted_by=[seen.scenario_id for seen in worse if seen.scenario_id],
            expected=f"{measure.summary} {regained if worse else 'One lesson fewer, and the same resumes.'}",
        )
    measure.save()
    return measure
