"""The follow-up as a whole, for the sweep and for the worker."""

from feedback.afterwards.lessons import measure_lessons
from feedback.afterwards.verifying import unsettled, verify
from feedback.judging.budget import Budget
from hermes_resume.background.calling import Call
from pool.models import Candidate


def follow_up(candidate: Candidate, call: Call, budget: Budget | None = None) -> None:
    """Verifies what is due and measures the lessons. It may raise proposals, and never changes the inputs.

    `budget` is a sweep's, which it shares with the proposers.
    """
    budget = budget or Budget()
    for revision in unsettled(candidate):
        verify(revision, call, budget)
    measure_lessons(candidate, call, budget)
