"""Rules over repeated feedback: each thing that reviewers keep saying becomes one small edit, or a question."""

from collections.abc import Iterator

from feedback.sweep.proposers.interface import DraftQuestion, Idea, Study
from feedback.sweep.proposers.repeats import Repeat
from hermes_resume.engine.vocabulary.titles import title_matches
from pool.edits import AddLesson, AddToProfile, Edit
from pool.schema.policy import Condition

_MOST_GAPS = 3
# Each is tried on every scenario.
_MOST_TRIED = 25
# A lesson that improves no scenario is still proposed if reviewers asked for it this often.
_A_HABIT = 3


def from_repeats(study: Study) -> Iterator[Idea | DraftQuestion]:
    for repeat in [repeat for repeat in study.repeats if repeat.kind != "gap"][:_MOST_TRIED]:
        rule = _lesson if repeat.kind in {"prefer_fact", "avoid_fact"} else _decision
        yield from rule(repeat, study)
    for repeat in [repeat for repeat in study.repeats if repeat.kind == "gap"][:_MOST_GAPS]:
        text = (
            f"{len(repeat.scenarios)} wanted jobs require {repeat.subject}, and nothing in the evidence shows it. "
            "Is there work that does?"
        )
        yield DraftQuestion(text, f"gap:{repeat.subject.casefold()}", "evidence", repeat.scenarios)


def _decision(repeat: Repeat, study: Study) -> Iterator[Idea]:
    role: tuple[Edit, ...] = (AddToProfile(field="target_roles", value=repeat.subject),) if not repeat.remedy else ()
    summary, edits = repeat.remedy or (f"Add “{repeat.subject}” to the roles wanted.", role)
    if (tried := study.scorer.effect_on_decisions(edits)) is None:
        return
    effect, at_lower_score = tried
    if len(repeat.scenarios) == 1 and (effect.worse or at_lower_score.wronged):
        return
    if len(effect.better) > len(effect.worse) and effect.gain > 0:
        yield Idea(summary, edits, effect.sentence, repeat.scenarios)
    elif (
        not effect.worse
        and (at_lower_score.net > 0 or not at_lower_score.wronged)
        and _is_one_of_several_causes(repeat, study)
    ):
        # Where two rules skip the same jobs, lifting neither gains anything until the other is lifted too.
        jobs = "a wanted job is" if len(repeat.scenarios) == 1 else f"{len(repeat.scenarios)} wanted jobs are"
        expected = f"Removes one of the reasons why {jobs} skipped. None gets worse."
        yield Idea(summary, edits, expected, repeat.scenarios)


def _is_one_of_several_causes(repeat: Repeat, study: Study) -> bool:
    if repeat.kind != "role":
        return repeat.kind == "wrong_skip"
    return any("role" in study.scorer.failed_rules(scenario) for scenario in repeat.scenarios)


def _lesson(repeat: Repeat, study: Study) -> Iterator[Idea]:
    placed = study.inputs.find_fact(repeat.subject)
    if placed is None or placed.fact.hidden:
        return
    when = _shared_condition(repeat, study)
    # A retired lesson counts too: it was tried.
    taught = (
        lesson.when
        for lesson in study.inputs.policy.lessons
        if lesson.fact == repeat.subject and lesson.kind != "wording"
    )
    if not {when, Condition()}.isdisjoint(taught):
        return
    edits = (AddLesson.model_validate({"lesson": {"kind": repeat.kind, "fact": repeat.subject, "when": when}}),)
    effect = study.scorer.effect(edits)
    if effect and effect.gain >= 0 and (effect.better or len(repeat.scenarios) >= _A_HABIT):
        verb = "Use" if repeat.kind == "prefer_fact" else "Leave out"
        scope = f"{when.roles[0]} jobs" if when.roles else "every job"
        yield Idea(f"{verb} “{placed.fact.text}” for {scope}.", edits, effect.sentence, repeat.scenarios)


def _shared_condition(repeat: Repeat, study: Study) -> Condition:
    titles = [study.scorer.title(scenario) for scenario in repeat.scenarios]
    shared = (role for role in study.inputs.profile.target_roles if all(title_matches(one, role) for one in titles))
    return next((Condition(roles=(role,)) for role in shared), Condition())
