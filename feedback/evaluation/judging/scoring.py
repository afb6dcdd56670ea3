"""What one result is worth, from 0 to 1. The gate has no part in it."""

from statistics import fmean
from typing import Literal

from feedback.evaluation.judging.scenario import Expectation
from hermes_resume.engine.values.coverage import DECIMALS
from hermes_resume.engine.values.resume import Resume
from pool.schema.base import Value


class Check(Value):
    """One thing expected of a resume."""

    kind: Literal["shows", "omits"]
    fact: str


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
