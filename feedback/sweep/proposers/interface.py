"""What a proposer is given, what it returns, and what it may change."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.judging.scenario import Scenario
from feedback.sweep.proposers.repeats import Repeat
from feedback.sweep.proposers.scoring import Scorer
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from pool.edits import AddLesson, AddToProfile, Edit, EditLesson, RemoveFromProfile, SetPolicy, SetProfile
from pool.schema.inputs import Inputs


class FreeText(NamedTuple):
    """A remark that nobody has turned into an edit."""

    id: str
    comment: str
    rating: int | None
    job_title: str
    # The facts on the resume that it is about, and those that lost a place on it.
    printed: tuple[str, ...] = ()
    runners_up: tuple[str, ...] = ()


class Model(NamedTuple):
    settings: ModelSettings
    # Records each call, and raises UserError if it failed.
    ask: Callable[[Question], ModelCall]
    # What is left of the sweep's budget for the writing lessons.
    budget: Budget
    # The digests of the questions that this sweep asked before it was cut short. The budget has counted them.
    paid_for: frozenset[str]


@dataclass(frozen=True)
class Study:
    """What a proposer may know. The holdout, and the feedback behind it, are never in it."""

    inputs: Inputs
    scenarios: tuple[Scenario, ...]
    remarks: tuple[FreeText, ...]
    repeats: tuple[Repeat, ...]
    scorer: Scorer
    model: Model | None = None


class Idea(NamedTuple):
    summary: str
    edits: tuple[Edit, ...]
    # The effect to expect, as a sentence.
    expected: str
    # Its evidence, by id.
    scenarios: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    # Ideas that name the same aim are alternatives, best first. Only one of them waits in the inbox at a time.
    aim: str = ""


class DraftQuestion(NamedTuple):
    """A question for the operator, about something that only a person can know."""

    text: str
    # The same whenever the same thing is asked, whatever the words.
    topic: str
    # The part of the set-up that answers it: "evidence" or "profile".
    answered_in: str
    scenarios: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()


Proposer = Callable[[Study], Iterable[Idea | DraftQuestion]]


# The fields of the profile that say which jobs are sought, and claim nothing.
JOBS_SOUGHT = frozenset(
    {
        "target_roles",
        "excluded_roles",
        "excluded_companies",
        "excluded_industries",
        "seniority",
        "minimum_salary",
        "search",
    }
)
_TUNABLE = frozenset({"screening", "selection"})


def within_limits(draft: Idea | DraftQuestion) -> Idea | DraftQuestion:
    """Turn an idea into a question if it makes a claim about the candidate. Only a person may make one."""
    if isinstance(draft, DraftQuestion) or all(map(_is_allowed, draft.edits)):
        return draft
    is_about_profile = all(isinstance(edit, SetProfile | AddToProfile | RemoveFromProfile) for edit in draft.edits)
    return DraftQuestion(
        text=f"Is this true? {draft.summary} {draft.expected}".strip(),
        topic=draft.summary,
        answered_in="profile" if is_about_profile else "evidence",
        scenarios=draft.scenarios,
        remarks=draft.remarks,
    )


def _is_allowed(edit: Edit) -> bool:
    if isinstance(edit, SetProfile | AddToProfile | RemoveFromProfile):
        return edit.field.partition(".")[0] in JOBS_SOUGHT
    if isinstance(edit, SetPolicy):
        return edit.field.partition(".")[0] in _TUNABLE
    return isinstance(edit, AddLesson | EditLesson)
