"""What one result is worth, from 0 to 1. The gate has no part in it."""

from collections.abc import Sequence
from statistics import fmean
from typing import Literal

from feedback.judging.scenario import Expectation
from hermes_resume.engine.folding import fold
from hermes_resume.engine.select.wants import PRIORITY_WEIGHTS
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.resume import Resume
from pool.schema.base import Value

# Scores are kept to a tenth of a point, so that equal results are equal and the test can count in whole numbers.
DECIMALS = 3
# A skill that the page only lists is worth less than one that a bullet shows.
_LISTED_CREDIT = 0.5


class Check(Value):
    """One thing expected of a resume."""

    kind: Literal["shows", "omits"]
    fact: str


def coverage(requirements: Sequence[Requirement], resume: Resume) -> float | None:
    """The weighted share of the posting's requirements that the page shows. None if the posting names none."""
    if not requirements:
        return None
    answered = {label for line in resume.lines for label in line.answers}
    listed = {fold(skill) for group in resume.skills for skill in group.skills}

    def credit(wanted: Requirement) -> float:
        if wanted.standing == "gap":
            return 0
        # No bullet is needed to show a licence or a certificate.
        if wanted.label in answered or (wanted.kind in {"certificate", "licence"} and resume.certifications):
            return 1
        return _LISTED_CREDIT if listed.intersection(map(fold, (*wanted.names, *wanted.terms))) else 0

    weights = [PRIORITY_WEIGHTS[wanted.priority] for wanted in requirements]
    return round(fmean([credit(wanted) for wanted in requirements], weights), DECIMALS)


def met_and_unmet(expect: Expectation, resume: Resume | None) -> tuple[tuple[Check, ...], tuple[Check, ...]]:
    printed = {fact.id for line in resume.lines for fact in line.facts} if resume else set()
    results = {Check(kind="shows", fact=fact): fact in printed for fact in expect.shows}
    results |= {Check(kind="omits", fact=fact): fact not in printed for fact in expect.omits}
    return tuple(check for check in results if results[check]), tuple(check for check in results if not results[check])


def score(expect: Expectation, decision: str, *, met: int = 0, covered: float | None = None) -> float:
    if decision != expect.decision:
        return 0.0
    if decision == "skip":
        return 1.0
    grades = [] if covered is None else [covered]
    if expected := len(expect.shows) + len(expect.omits):
        grades.append(met / expected)
    return round(0.5 + 0.5 * fmean(grades or [1]), DECIMALS)
