"""Turning a remark into what its job's scenario expects."""

from collections.abc import Sequence
from typing import Literal

from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.scenarios import add_statement, refuse_unknown_facts
from feedback.history.replay import reusable_reading
from feedback.models import Feedback, Statement
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.language.likeness import available_likeness
from hermes_resume.runs.models import Run
from pool.edits import AddFact, AddLesson, Edit, HideFact, RewordFact, apply, bind
from pool.schema.inputs import Inputs

Decision = Literal["pass", "skip"]
_APPROVING = (4, 5)
_DISAPPROVING = (1, 2)


def record_expectation(
    run: Run,
    remark: Feedback,
    edits: Sequence[Edit],
    stated: Expectation | None,
    *,
    other_edits: Sequence[Edit],
    before: Inputs,
) -> None:
    """Add the remark to its job's scenario. Unless `stated`, the expectation follows from its edits and rating.

    `other_edits` are the remark's edits that went into another proposal, since changing the decision may take both.
    `before` is the set-up that the edits were made on.
    """
    statement = Statement(source=Statement.Source.REMARK, feedback=remark, proposal=remark.proposal)
    if stated:
        refuse_unknown_facts(before, [stated])
        add_statement(run.posting, stated, statement, author=remark.author)
        return
    if run.status == Run.Status.FAILED:
        return
    bound = bind((edit.changed(replaces=None) for edit in (*edits, *other_edits)), before)
    flipped = _flipped_to(run, before, apply(bound, before)) if bound else None
    if decision := flipped or _implied_decision(run, remark, has_edits=bool(bound)):
        statement.implied = not (flipped and remark.target in ("", Feedback.Target.PREFILTER))
        appears = _facts_named(bound[: len(edits)]) if decision == "pass" else {}
        shows = tuple(fact for fact, wanted in appears.items() if wanted)
        omits = tuple(fact for fact, wanted in appears.items() if not wanted)
        add_statement(
            run.posting, Expectation(decision=decision, shows=shows, omits=omits), statement, author=remark.author
        )


def _flipped_to(run: Run, unedited: Inputs, edited: Inputs) -> Decision | None:
    if unedited.without_lessons() == edited.without_lessons():
        return None
    reading = reusable_reading(run)
    options = RunOptions(as_of=run.options.as_of, likeness=available_likeness(run.options.likeness))
    before, after = (
        assess(inputs, run.pinned_posting, options, reading).status == "skipped" for inputs in (unedited, edited)
    )
    if before == after:
        return None
    return "skip" if after else "pass"


def _implied_decision(run: Run, remark: Feedback, *, has_edits: bool) -> Decision | None:
    """A remark on a resume implies a pass. A remark on the decision implies nothing without a high or low rating."""
    skipped = run.status == Run.Status.SKIPPED
    if not skipped and (has_edits or remark.target != Feedback.Target.PREFILTER):
        return "pass"
    if remark.rating in _APPROVING:
        return "skip" if skipped else "pass"
    if remark.rating in _DISAPPROVING:
        return "pass" if skipped else "skip"
    return None


def _facts_named(edits: Sequence[Edit]) -> dict[str, bool]:
    """For each fact that the edits name, whether it should appear."""
    appears = {}
    for edit in edits:
        match edit:
            case HideFact():
                appears[edit.fact] = not edit.hidden
            case RewordFact():
                appears[edit.fact] = True
            case AddFact():
                appears[edit.item().id] = True
            case AddLesson() if edit.lesson.fact:
                appears[edit.lesson.fact] = edit.lesson.kind != "avoid_fact"
    return appears
