"""The lessons about facts that apply to one posting."""

from collections.abc import Iterable
from typing import NamedTuple

from hermes_resume.engine.titles import title_matches
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.vocabulary import canonical
from pool.schema.policy import Condition, Lesson


class FactLessons(NamedTuple):
    preferred: frozenset[str]
    avoided: frozenset[str]


def fact_lessons(lessons: Iterable[Lesson], reading: Reading) -> FactLessons:
    # Where two lessons disagree about a fact, the later one stands.
    kinds = {lesson.fact: lesson.kind for lesson in lessons if lesson.fact and applies(lesson, reading)}
    return FactLessons(
        preferred=frozenset(fact for fact, kind in kinds.items() if kind == "prefer_fact"),
        avoided=frozenset(fact for fact, kind in kinds.items() if kind == "avoid_fact"),
    )


def applies(lesson: Lesson, reading: Reading) -> bool:
    return not lesson.retired and _holds(lesson.when, reading)


def _holds(condition: Condition, reading: Reading) -> bool:
    if condition.roles and not any(title_matches(reading.title, role) for role in condition.roles):
        return False
    required = {canonical(skill.name).casefold() for skill in reading.skills if skill.priority == "required"}
    return not condition.skills or any(canonical(skill).casefold() in required for skill in condition.skills)
