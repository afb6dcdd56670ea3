"""The follow-up as a whole, for the sweep and for the worker."""

from feedback.afterwards.lessons import measure_lessons
from feedback.afterwards.verifying import unsettled, verify
from hermes_resume.background.calling import Call
from pool.models import Candidate


def follow_up(candidate: Candidate, call: Call) -> None:
    """Verifies what is due and measures the lessons. It may raise proposals, and never changes the inputs."""
    for revision in unsettled(candidate):
        verify(revision, call)
    measure_lessons(candidate, call)
