"""Jobs that the candidate isn't allowed to take."""

import re

from hermes_resume.engine.screen.rules import Case, if_demanded, listed, reason
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.vocabulary import find_term
from hermes_resume.engine.vocabulary.places import country_name, may_move_freely
from pool.schema.profile import Authorization

_ANY_EU_CITIZEN = re.compile(r"\b(?:EU|EEA|European)\b")
# A licence that can be had after starting, or that is someone else's.
_NOT_NEEDED_YET = re.compile(
    r"\b(?:able|ability|willing\w*|eligib\w+) (?:to (?:\w+ )?(?:obtain|get|acquire|sit)|for)\b"
    r"|\bwithin \w+ (?:\(\d+\) )?(?:days|weeks|months|years?)\b|\bor (?:\w+ )?(?:eligible|pending|in progress)\b"
    r"|\bunder (?:the )?(?:\w+ )?(?:supervision|direction) of\b",
    re.IGNORECASE,
)


def sponsorship(case: Case) -> Reason | None:
    countries, authorization = _open_countries(case), case.profile.authorization
    if case.reading.sponsorship != "refused" or not countries:
        return None
    if not all(_needs_sponsor(authorization, country) for country in countries):
        return None
    detail = f"The employer won't sponsor a visa, and the candidate needs one in {_named(countries)}."
    return reason("sponsorship", case.quote("sponsorship"), detail, countries[0])


def citizenship(case: Case) -> Reason | None:
    if not case.reading.citizenship_required or not _is_foreigner(case):
        return None
    countries = _open_countries(case)
    if _ANY_EU_CITIZEN.search(case.quote("citizenship_required")) and any(
        _moves_freely(case.profile.authorization, country) for country in countries
    ):
        return None
    detail = f"The job is for citizens only, and the candidate isn't a citizen of {_named(countries)}."
    return reason("citizenship", case.quote("citizenship_required"), detail, countries[0])


def clearance(case: Case) -> Reason | None:
    wanted, authorization = case.reading.clearance, case.profile.authorization
    # "none" is also what a profile that says nothing about authorization holds.
    if authorization == Authorization() or authorization.clearance in ("active", wanted):
        return None
    if wanted == "active":
        detail = "The job needs an active security clearance, and the candidate holds none."
    elif wanted == "obtainable" and _is_foreigner(case):
        detail = "The job needs a security clearance, which is seldom granted to someone who isn't a citizen."
    else:
        return None
    return reason("clearance", case.quote("clearance"), detail, wanted)


def licence(case: Case) -> Reason | None:
    if not case.has_evidence:
        return None
    for wanted in case.requirements:
        if (wanted.kind, wanted.priority, wanted.standing) != ("licence", "required", "gap"):
            continue
        if _NOT_NEEDED_YET.search(wanted.context):
            continue
        lapsed = (
            f"the candidate's expired on {held.expires}"
            for held in case.profile.certifications
            if not held.is_valid_on(case.as_of) and any(find_term(held.name, name) for name in wanted.names)
        )
        detail = f"The job needs a licence ({wanted.label}), and {next(lapsed, 'the profile lists none')}."
        if found := if_demanded(
            reason("licence", wanted.context, detail, wanted.names[0]), case.spelling(wanted), case
        ):
            return found
    return None


def _open_countries(case: Case) -> list[str]:
    """Where the candidate would do this job. If the posting doesn't say, anywhere that they search."""
    offered, sought = case.reading.countries, case.profile.search.countries
    return [country for country in offered if country in sought] or list(offered or sought)


def _needs_sponsor(authorization: Authorization, country: str) -> bool:
    if country in authorization.needs_sponsorship_in:
        return True
    if _moves_freely(authorization, country):
        return False
    return bool(authorization.may_work_in) and country not in authorization.may_work_in + authorization.citizen_of


def _moves_freely(authorization: Authorization, country: str) -> bool:
    return any(may_move_freely(home, country) for home in authorization.citizen_of)


def _is_foreigner(case: Case) -> bool:
    countries, citizen_of = _open_countries(case), case.profile.authorization.citizen_of
    return bool(countries and citizen_of) and set(countries).isdisjoint(citizen_of)


def _named(countries: list[str]) -> str:
    return listed(map(country_name, countries), "or")
