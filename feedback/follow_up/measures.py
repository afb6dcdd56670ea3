"""A revision's lessons, each with what is known of its worth."""

from typing import NamedTuple

from feedback.evaluation.replies import digest
from feedback.models import LessonMeasure
from pool.edits.draft import Draft
from pool.edits.phrasing import contents
from pool.models import Revision
from pool.schema.policy import Lesson


class MeasuredLesson(NamedTuple):
    lesson: Lesson
    words: str
    measure: LessonMeasure | None


def lesson_hash(lesson: Lesson) -> str:
    """Retiring a lesson leaves it its last measure."""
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
