"""The lessons that apply to one posting."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.resume import Citation
from hermes_resume.engine.vocabulary import canonical
from hermes_resume.engine.vocabulary.titles import title_matches
from hermes_resume.language.stems import stems
from pool.schema.evidence import Entry, Role
from pool.schema.inputs import Inputs
from pool.schema.policy import Condition, Lesson

CHOICES = ("prefer_fact", "avoid_fact")
_FEWEST_RETOLD, _MOST_OF_A_FACT = 3, 0.75


class FactLessons(NamedTuple):
    preferred: frozenset[str]
    avoided: frozenset[str]


def fact_lessons(lessons: Iterable[Lesson], reading: Reading) -> FactLessons:
    # Where two lessons disagree about a fact, one for this posting stands, and otherwise the later one.
    choices = (lesson for lesson in lessons if lesson.kind in CHOICES and applies(lesson, reading))
    ranked = sorted(choices, key=lambda lesson: bool(lesson.when.posting))
    kinds = {lesson.fact: lesson.kind for lesson in ranked if lesson.fact}
    return FactLessons(
        preferred=frozenset(fact for fact, kind in kinds.items() if kind == "prefer_fact"),
        avoided=frozenset(fact for fact, kind in kinds.items() if kind == "avoid_fact"),
    )


def for_job(inputs: Inputs, reading: Reading) -> Inputs:
    """The inputs with the wordings, the summary and the headline that lessons give them for this posting."""
    lessons = _in_force(inputs, reading)
    wordings = {lesson.fact: lesson.text for lesson in lessons if lesson.kind == "wording"}
    of_profile: dict[str, str] = {one.kind: one.text for one in lessons if one.kind in ("summary", "headline")}
    if not wordings and not of_profile:
        return inputs
    entries = tuple(_worded(entry, wordings) for entry in inputs.entries)
    return inputs.model_copy(update={"entries": entries, "profile": inputs.profile.model_copy(update=of_profile)})


def sources_of(kind: str, inputs: Inputs, reading: Reading | None) -> list[Citation]:
    """The facts behind the summary or the headline that a lesson gives this posting."""
    given = [lesson for lesson in _in_force(inputs, reading or Reading()) if lesson.kind == kind]
    found = (inputs.find_fact(fact) for lesson in given[-1:] for fact in lesson.facts)
    return [Citation(id=placed.fact.id, text=placed.fact.text) for placed in found if placed]


def facts_retold(text: str, inputs: Inputs) -> list[Citation]:
    """Those that a person's own text repeats: most of a fact's words, or its figure and two words more."""
    said = stems(text)

    def retells(source: str) -> bool:
        shared = said & stems(source)
        has_figure = any(word[0].isdigit() for word in shared)
        return len(shared) >= _FEWEST_RETOLD and (has_figure or len(shared) >= _MOST_OF_A_FACT * len(stems(source)))

    facts = (placed.fact for placed in inputs.placed_facts() if not placed.fact.hidden)
    return [Citation(id=fact.id, text=fact.text) for fact in facts if retells(fact.text) or retells(fact.wording)]


def line_order(inputs: Inputs, reading: Reading) -> tuple[str, ...]:
    """The ids of the lines that people have put in order, which print before the others of their role."""
    orders = (lesson.facts for lesson in reversed(_in_force(inputs, reading)) if lesson.kind == "order")
    return tuple(dict.fromkeys(fact for facts in orders for fact in facts))


def _in_force(inputs: Inputs, reading: Reading) -> list[Lesson]:
    """The one that wins comes last: the narrowest, and of those the latest."""
    lessons = (one for one in inputs.policy.lessons if applies(one, reading) and not _has_lapsed(one, inputs))
    return sorted(lessons, key=lambda lesson: lesson.when.narrowness)


def _has_lapsed(lesson: Lesson, inputs: Inputs) -> bool:
    return bool(lesson.basis) and lesson.basis != inputs.basis_for(lesson)


def _worded(entry: Entry, wordings: Mapping[str | None, str]) -> Entry:
    def worded(role: Role) -> Role:
        facts = (
            fact.model_copy(update={"wording": wordings[fact.id]}) if fact.id in wordings else fact
            for fact in role.facts
        )
        return role.model_copy(update={"facts": tuple(facts)})

    return entry.model_copy(update={"roles": tuple(map(worded, entry.roles))})


def applies(lesson: Lesson, reading: Reading) -> bool:
    return not lesson.retired and _holds(lesson.when, reading)


def _holds(condition: Condition, reading: Reading) -> bool:
    if condition.posting and condition.posting != reading.posting_key:
        return False
    if condition.roles and not any(title_matches(reading.title, role) for role in condition.roles):
        return False
    required = {canonical(skill.name).casefold() for skill in reading.skills if skill.priority == "required"}
    return not condition.skills or any(canonical(skill).casefold() in required for skill in condition.skills)
