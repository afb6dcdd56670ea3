"""Whether a posting is worth a resume. Silence or doubt passes: a missed job costs more than a spare resume."""

from collections.abc import Sequence
from datetime import date

from hermes_resume.engine.read.text import posting_text
from hermes_resume.engine.screen import eligibility, fit, scope, skills
from hermes_resume.engine.screen.rules import Case, reason
from hermes_resume.engine.screen.score import score_parts
from hermes_resume.engine.values.matching import Reason, Requirement, ScorePart, Screening
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from pool.schema.inputs import Inputs

_RULES = (
    eligibility.sponsorship,
    eligibility.citizenship,
    eligibility.clearance,
    scope.country,
    scope.place,
    scope.workplace,
    scope.employment_type,
    scope.excluded_company,
    scope.excluded_industry,
    scope.pay,
    eligibility.licence,
    fit.excluded_role,
    fit.role,
    fit.level,
    fit.years,
    skills.language,
    skills.core_skill,
    skills.must_haves,
)
_UNKNOWN_SCORE = 50


def screen(
    posting: Posting, reading: Reading, requirements: Sequence[Requirement], inputs: Inputs, as_of: date
) -> Screening:
    case = Case(posting, reading, tuple(requirements), inputs, as_of)
    parts = score_parts(case)
    score = round(sum(part.points for part in parts)) if parts else _UNKNOWN_SCORE
    if not reading.readable:
        detail = "The posting isn't in English, so no rule was applied. Read it before sending a resume."
        notice = reason("unreadable", _opening_words(case), detail)
        return Screening(decision="pass", score=score, reasons=(notice,), parts=parts)
    reasons = tuple(filter(None, [*(rule(case) for rule in _RULES), _low_score(case, score, parts)]))
    return Screening(decision="skip" if reasons else "pass", score=score, reasons=reasons, parts=parts)


def _low_score(case: Case, score: int, parts: tuple[ScorePart, ...]) -> Reason | None:
    needed = case.inputs.policy.screening.pass_score
    # Signals alone are matched too loosely to turn a job down on.
    if score >= needed or not any(part.name == "coverage" for part in parts):
        return None
    weakest = max(parts, key=lambda part: part.out_of - part.points)
    detail = f"The job scores {score}, and {needed} passes. {weakest.detail}"
    return reason("score", weakest.quote or _opening_words(case), detail, str(score))


def _opening_words(case: Case) -> str:
    sentences = posting_text(case.posting.job_description).sentences
    return case.reading.title or (sentences[0].quote() if sentences else "")
