"""How much of what a posting asks for the candidate can show."""

from collections.abc import Sequence

from hermes_resume.engine.posting.statements import statement_naming
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.screen.rules import Case, listed, reason
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Reason

_CREDIT = {"met": 1.0, "likely": 0.75, "open": 0.25, "gap": 0.0}
_PREFERRED_WEIGHT = 0.4
# Communication and teamwork are asked for in every trade, so they say little about this job.
_GENERAL_WEIGHT = 0.3
# Less than this weight of asks says too little to judge by.
_ENOUGH_WEIGHT = 2.5


def weight(ask: Ask) -> float:
    if ask.is_personal:
        return 0
    return (1 if ask.priority == "required" else _PREFERRED_WEIGHT) * (_GENERAL_WEIGHT if ask.is_general else 1)


def weighed(asks: Sequence[Ask]) -> tuple[float, float]:
    """The weight that is shown, and the weight that is asked for."""
    return sum(weight(ask) * _CREDIT[ask.answer] for ask in asks), sum(map(weight, asks))


def share_shown(case: Case, asks: Sequence[Ask]) -> float | None:
    shown, asked = weighed(asks)
    return shown / asked if case.has_evidence and asked >= _ENOUGH_WEIGHT else None


def _is_demanded(ask: Ask, case: Case) -> bool:
    text = posting_text(case.posting.job_description)
    return any(statement_naming(name, ask.quote, text).stance_as_demand == "plain" for name in ask.missing or ("",))


def must_haves(case: Case) -> Reason | None:
    required = [ask for ask in case.asks if ask.priority == "required"]
    share = share_shown(case, required)
    gaps = [ask for ask in required if ask.answer == "gap" and _is_demanded(ask, case)]
    # Doubt skips nothing, so something must be surely missing.
    if share is None or not gaps or share >= case.inputs.policy.screening.min_must_haves:
        return None
    missing = listed(dict.fromkeys(name for ask in gaps for name in ask.missing or (f"“{ask.quote}”",)))
    detail = f"The candidate can show {share:.0%} of what the job requires, and lacks {missing}."
    return reason("must_haves", gaps[0].quote, detail, str(int(share * 100) / 100))
