"""Jobs that need skills which the candidate can't show."""

import re
from functools import cache

import pycountry

from hermes_resume.engine.screen.rules import Case, listed, reason
from hermes_resume.engine.values.matching import Reason, Requirement
from hermes_resume.engine.vocabulary import find_terms

CREDIT = {"provable": 1.0, "framed": 0.5, "gap": 0.0}
# Fewer required skills than this say too little to judge by.
_ENOUGH_REQUIREMENTS = 3
# People leave general abilities, such as debugging or teamwork, out of a profile, so such a gap proves little.
_GENERAL_GAP_WEIGHT = 0.3
_OPEN_ENDED = re.compile(
    r"such as|e\.g|\b(?:like|similar|equivalent|other|etc|prefer\w*|ideally|including|exposure|familiar\w*)\b",
    re.IGNORECASE,
)
_WAIVED = re.compile(r"(?:\bnot|n't) (?:\w+ )?(?:mandatory|required|essential|necessary|needed|must)\b", re.IGNORECASE)
_TEAM_NAME = re.compile(r"[,(:|]| [-–] ")
_FLUENCY = re.compile(r"fluen|native|speak|spoken|proficien|bilingual", re.IGNORECASE)


def language(case: Case) -> Reason | None:
    if not case.profile.languages:
        return None
    for wanted in _required(case):
        is_lacking = wanted.standing == "gap" and _languages().issuperset(wanted.names)
        if is_lacking and _FLUENCY.search(wanted.context) and not _WAIVED.search(wanted.context):
            detail = f"The job needs {wanted.label}, and the candidate speaks {listed(case.profile.languages)}."
            return reason("language", wanted.context, detail, wanted.names[0])
    return None


def core_skill(case: Case) -> Reason | None:
    """The tools in the title, or in the line that asks for years, are what the job is built on."""
    title, years = case.reading.title, case.quote("min_years")
    if not case.has_evidence:
        return None
    tools = [wanted for wanted in case.requirements if wanted.kind == "tool"]
    named = {span.name for span in find_terms(title)}
    in_title = [tool for tool in tools if not named.isdisjoint(tool.names)]
    # After a comma a tool may only be the team's product, unless the posting also requires it.
    in_role = {span.name for span in find_terms(_TEAM_NAME.split(title)[0])}
    central = [tool for tool in in_title if tool.priority == "required" or not in_role.isdisjoint(tool.names)]
    if central and not any(tool.standing == "provable" for tool in in_title):
        return _lacks(central[0], title)
    with_years = [wanted for wanted in _required(case) if years and years in wanted.context]
    if any(wanted.standing != "gap" for wanted in with_years if wanted.kind == "tool") or _OPEN_ENDED.search(years):
        return None
    return next((_lacks(wanted, years) for wanted in with_years if wanted.kind == "tool"), None)


def must_haves(case: Case) -> Reason | None:
    share = share_of_required(case)
    if share is None or share >= case.inputs.policy.screening.min_must_haves:
        return None
    gaps = sorted((wanted for wanted in _required(case) if wanted.standing != "provable"), key=weight, reverse=True)
    detail = (
        f"The candidate can show {share:.0%} of what the job requires, "
        f"and lacks proof of {listed(gap.label for gap in gaps)}."
    )
    return reason("must_haves", gaps[0].context, detail, str(int(share * 100) / 100))


def share_of_required(case: Case) -> float | None:
    required = _required(case)
    asked = sum(map(weight, required))
    if not case.has_evidence or asked < _ENOUGH_REQUIREMENTS:
        return None
    return sum(weight(wanted) * CREDIT[wanted.standing] for wanted in required) / asked


def weight(wanted: Requirement) -> float:
    return _GENERAL_GAP_WEIGHT if (wanted.kind, wanted.standing) == ("practice", "gap") else 1


def _required(case: Case) -> list[Requirement]:
    return [wanted for wanted in case.requirements if wanted.priority == "required"]


def _lacks(wanted: Requirement, quote: str) -> Reason:
    detail = f"The job is built on {wanted.label}, which isn't among the candidate's provable skills."
    return reason("core_skill", quote, detail, wanted.names[0])


@cache
def _languages() -> frozenset[str]:
    major = (spoken.name for spoken in pycountry.languages if hasattr(spoken, "alpha_2"))
    return frozenset({*major, "Mandarin", "Cantonese", "Greek", "Malay", "Swahili"})
