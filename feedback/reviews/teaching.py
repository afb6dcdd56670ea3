"""The edits that make a change show on the job where it was made, whatever lessons that job had."""

from hermes_resume.engine.select.lessons import CHOICES, applies
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.vocabulary.titles import kind_of_job, title_matches
from pool.edits import AddLesson, Edit, RemoveItem, RewordFact, SetProfile, bind
from pool.schema.inputs import Inputs
from pool.schema.policy import Condition, Lesson
from pool.schema.profile import Profile

_MOST_SKILLS_OFFERED = 8


def this_job(posting: Posting) -> Condition:
    name = " at ".join(filter(None, (posting.title, posting.company_name)))
    return Condition(posting=posting.key, posting_name=name[:200])


def conditions_like(report: Report, profile: Profile) -> dict[str, Condition]:
    """The choices for "jobs like this", by label. All of them hold for this posting."""
    conditions = {}
    if title := report.reading.title if report.reading else "":
        # The candidate's own name for the role also covers postings that word their title differently.
        role = next((role for role in profile.target_roles if title_matches(title, role)), kind_of_job(title))
        conditions[f"for {role} jobs"] = Condition(roles=(role,))
    required = [wanted.names[0] for wanted in report.requirements if wanted.priority == "required"]
    for skill in required[:_MOST_SKILLS_OFFERED]:
        conditions[f"for jobs that require {skill}"] = Condition(skills=(skill,))
    return {**conditions, "for every job": Condition()}


def teach(lesson: Lesson, inputs: Inputs, reading: Reading) -> list[Edit]:
    """The edits that put a lesson into effect. Wording for every job is saved in the fact or the profile instead.

    The profile can't cite, so a text that rests on facts stays a lesson, which lapses when they change.
    """
    edits: list[Edit] = [RemoveItem(type="lesson", id=old.id) for old in replaced_by(lesson, inputs, reading)]
    if lesson.when != Condition() or lesson.facts or lesson.kind not in ("wording", "summary", "headline"):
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
