"""The edits that make a change show on the job where it was made, whatever lessons that job had."""

from hermes_resume.engine.select.lessons import CHOICES, applies
from hermes_resume.engine.values.reading import Reading
from pool.edits import AddLesson, Edit, RemoveItem, RewordFact, SetProfile, bind
from pool.schema.inputs import Inputs
from pool.schema.policy import Condition, Lesson


def teach(lesson: Lesson, inputs: Inputs, reading: Reading) -> list[Edit]:
    """Words for every job are stored where the set-up shows them, in the fact or the profile, and not as a lesson."""
    edits: list[Edit] = [RemoveItem(type="lesson", id=old.id) for old in replaced_by(lesson, inputs, reading)]
    if lesson.when != Condition() or lesson.kind not in ("wording", "summary", "headline"):
        edits.append(AddLesson(lesson=lesson))
    elif placed := inputs.find_fact(lesson.fact or ""):
        if placed.fact.wording != lesson.text:
            edits.append(RewordFact(fact=placed.fact.id, text=lesson.text, vouched=lesson.vouched))
    elif getattr(inputs.profile, lesson.kind) != lesson.text:
        edits.append(SetProfile(field=lesson.kind, value=lesson.text))
    return list(bind(edits, inputs))


def replaced_by(new: Lesson, inputs: Inputs, reading: Reading) -> list[Lesson]:
    """This job's lessons on the same thing that would win over `new`, or that it makes needless."""
    return [
        old
        for old in inputs.policy.lessons
        if applies(old, reading)
        and _on_the_same_thing(old, new)
        and (old.when == new.when or old.when.narrowness > new.when.narrowness)
    ]


def _on_the_same_thing(old: Lesson, new: Lesson) -> bool:
    if old.kind == new.kind == "order":
        return not set(old.facts).isdisjoint(new.facts)
    return old.fact == new.fact and (old.kind == new.kind or {old.kind, new.kind} == set(CHOICES))
