"""Whether a posting is worth a resume. Silence or doubt passes: a missed job costs more than a spare resume."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple, get_args

from hermes_resume.engine.match.asks import answer_asks
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.screen import eligibility, evidence, fit, industry, scope, skills
from hermes_resume.engine.screen.rules import Case, Rule, reason, to_check
from hermes_resume.engine.screen.score import score_parts
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Reason, Requirement, ScorePart, Screening
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.language.likeness import Likeness
from pool.schema.inputs import Inputs

# Rules that need no answers by meaning.
_HARD_RULES = (
    eligibility.sponsorship,
    eligibility.citizenship,
    eligibility.clearance,
    scope.country,
    scope.place,
    scope.workplace,
    scope.employment_type,
    scope.excluded_company,
    industry.excluded_industry,
    scope.pay,
    eligibility.licence,
    fit.excluded_role,
    fit.level,
    fit.years,
    skills.language,
    skills.core_skill,
)
# Where a rule isn't named as the field of the reading that it acts on.
_FIELD_OF_RULE = {"citizenship": "citizenship_required", "place": "places", "years": "min_years"}
_UNKNOWN_SCORE = 50
# The share of its points that a job far below the candidate keeps.
_BELOW_LEVEL_SHARE = 0.6


class Screened(NamedTuple):
    screening: Screening
    asks: tuple[Ask, ...]


def screen(
    posting: Posting,
    reading: Reading,
    requirements: Sequence[Requirement],
    inputs: Inputs,
    as_of: date,
    likeness: Likeness,
) -> Screened:
    case = Case(posting, reading, tuple(requirements), inputs, as_of, likeness)
    fired = [_unless_in_doubt(found, reading) for rule in _HARD_RULES if reading.readable and (found := rule(case))]
    hard = [found for found in fired if found.rule != "unclear"]
    is_in_reach = not reading.readable or (not hard and fit.may_be_wanted(case))
    case = case._replace(asks=answer_asks(reading.asks, inputs, as_of, likeness if is_in_reach else None))
    parts = score_parts(case)
    score = _total(parts)
    if not reading.readable:
        detail = "The posting isn't in English, so no rule was applied. Read it before sending a resume."
        notice = reason("unreadable", _opening_words(case), detail)
        return Screened(Screening(decision="pass", score=score, reasons=(notice,), parts=parts), case.asks)
    if is_in_reach:
        reasons = list(filter(None, [fit.role(case), evidence.must_haves(case), _low_score(case, score, parts)]))
    else:
        # With its asks unanswered, only the title can tell against it.
        reasons = hard + list(filter(None, [None if fit.may_be_wanted(case) else fit.role(case)]))
    if reasons:
        reasons.sort(key=lambda found: get_args(Rule).index(found.rule))
        return Screened(Screening(decision="skip", score=score, reasons=tuple(reasons), parts=parts), case.asks)
    if below := fit.below_level(case):
        parts = tuple(part.model_copy(update={"points": round(part.points * _BELOW_LEVEL_SHARE, 1)}) for part in parts)
    notices = tuple(filter(None, [*fired, scope.elsewhere(case), scope.unchecked(case), below]))
    return Screened(Screening(decision="pass", score=_total(parts), reasons=notices, parts=parts), case.asks)


def _unless_in_doubt(found: Reason, reading: Reading) -> Reason:
    doubt = reading.doubts.get(_FIELD_OF_RULE.get(found.rule, found.rule))
    return to_check(found, doubt) if doubt else found


def _total(parts: tuple[ScorePart, ...]) -> int:
    return round(sum(part.points for part in parts)) if parts else _UNKNOWN_SCORE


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
