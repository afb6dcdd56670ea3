"""Jobs that need skills which the candidate can't show."""

import re

from hermes_resume.engine.match.exact import is_language
from hermes_resume.engine.screen.rules import Case, if_demanded, listed, reason
from hermes_resume.engine.values.matching import Reason, Requirement
from hermes_resume.engine.vocabulary import find_terms

_OPEN_ENDED = re.compile(
    r"such as|e\.g|\b(?:like|similar|equivalent|other|etc|prefer\w*|ideally|including|exposure|familiar\w*)\b",
    re.IGNORECASE,
)
_TEAM_NAME = re.compile(r"[,(:|]| [-–] ")
_FLUENCY = re.compile(r"fluen|native|speak|spoken|proficien|bilingual", re.IGNORECASE)


def language(case: Case) -> Reason | None:
    if not case.profile.languages:
        return None
    for wanted in _required(case):
        is_lacking = wanted.standing == "gap" and all(map(is_language, wanted.names))
        if is_lacking and _FLUENCY.search(wanted.context):
            detail = f"The job needs {wanted.label}, and the candidate speaks {listed(case.profile.languages)}."
            lacking = reason("language", wanted.context, detail, wanted.names[0])
            if found := if_demanded(lacking, case.spelling(wanted), case):
                return found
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
    lacking = next((wanted for wanted in with_years if wanted.kind == "tool"), None)
    return if_demanded(_lacks(lacking, years), case.spelling(lacking), case) if lacking else None


def _required(case: Case) -> list[Requirement]:
    return [wanted for wanted in case.requirements if wanted.priority == "required"]


def _lacks(wanted: Requirement, quote: str) -> Reason:
    detail = f"The job is built on {wanted.label}, which isn't among the candidate's provable skills."
    return reason("core_skill", quote, detail, wanted.names[0])
