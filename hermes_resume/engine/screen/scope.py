"""Jobs outside what the candidate searches for."""

import re

from hermes_resume.engine.posting.location import stated_location
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.screen.rules import Case, listed, reason, to_check
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.vocabulary.places import country_name, parse_location, region_holds
from hermes_resume.language.words import fold
from pool.folder.spellings import LAST_LEGAL_FORMS, LEGAL_FORMS, employers

_WORKPLACES = {"remote": "remote", "hybrid": "hybrid", "onsite": "on-site"}


def country(case: Case) -> Reason | None:
    reading, sought = case.reading, case.profile.search.countries
    if not sought or not (reading.countries or reading.regions):
        return None
    if any(code in reading.countries or any(region_holds(r, code) for r in reading.regions) for code in sought):
        return None
    offered = listed([*map(country_name, reading.countries), *reading.regions], "or")
    detail = f"The job is in {offered}, and the candidate searches in {listed(map(country_name, sought))}."
    quote = case.quote("countries") or case.quote("regions")
    return reason("country", quote, detail, next(iter(reading.countries), ""))


def place(case: Case) -> Reason | None:
    """A job that names a town and says nothing of remote work is taken to be in that town."""
    reading, sought = case.reading, case.profile.search.places
    if not sought or not reading.places or reading.workplace == "remote":
        return None
    offered = [found for label in reading.places for found in parse_location(label).places]
    if {found.country for found in offered} != set(reading.countries):
        return None
    for name in sought:
        wanted = parse_location(name)
        if any(region_holds(region, found.country) for region in wanted.regions for found in offered):
            return None
        if not (wanted.places or wanted.regions) or any(a.may_be_near(b) for a in wanted.places for b in offered):
            return None
    towns = listed((label.rpartition(", ")[0] or label for label in reading.places), "or")
    detail = f"The job is in {towns} and isn't offered as remote. The candidate's places are {listed(sought)}."
    return reason("place", case.quote("places"), detail, reading.places[0])


def elsewhere(case: Case) -> Reason | None:
    """A notice, where the location suits the candidate and a sentence names one that doesn't."""
    stated = stated_location(posting_text(case.posting.job_description))
    if stated is None:
        return None
    where, quotes = stated.value, dict.fromkeys(("countries", "places"), stated.quote)
    towns = tuple(found.label for found in where.places if found.is_local)
    values = {"countries": where.countries, "regions": where.regions, "places": towns, "quotes": quotes}
    as_stated = case._replace(reading=case.reading.model_copy(update=values))
    found = country(as_stated) or place(as_stated)
    return to_check(found) if found and not (country(case) or place(case)) else None


def workplace(case: Case) -> Reason | None:
    offered, sought = case.reading.workplace, case.profile.search.workplaces
    if offered == "unstated" or not sought or offered in sought:
        return None
    wanted = listed((_WORKPLACES[kind] for kind in sought), "or")
    detail = f"The job is {_WORKPLACES[offered]}, and the candidate wants {wanted} work."
    return reason("workplace", case.quote("workplace"), detail, offered)


def employment_type(case: Case) -> Reason | None:
    offered, sought = case.reading.employment_type, case.profile.search.employment_types
    if offered is None or not sought or offered in sought:
        return None
    detail = f"This is {offered} work, and the candidate wants {listed(sought, 'or')} work.".replace("_", "-")
    return reason("employment_type", case.quote("employment_type"), detail, offered)


def excluded_company(case: Case) -> Reason | None:
    """Only the whole name counts: one that merely begins alike is often another employer."""
    employer, excluded = case.reading.company, case.profile.excluded_companies
    if not employer:
        return None
    by_name = {_bare_name(name): name for name in excluded}
    # A name with commas in it is saved in pieces, when it is typed into a list.
    is_in_pieces = all(_bare_name(piece) in by_name for piece in employers(employer) or [employer])
    if name := by_name.get(_bare_name(employer), employer if is_in_pieces else ""):
        return reason("excluded_company", employer, f"The candidate has ruled out {name}.", name)
    for name in excluded:
        if _bare_name(employer) in map(_bare_name, employers(name)):
            return to_check(reason("excluded_company", employer, f"The candidate has ruled out {name}.", name))
    return None


def _bare_name(name: str) -> str:
    """Without its spacing, its punctuation or its legal form: "Marrow Foods, L.L.C." is "MarrowFoods"."""
    words = company_words(name.replace(".", "")) or [fold(name)]
    while len(words) > 1 and words[-1] in LAST_LEGAL_FORMS:
        words.pop()
    return "".join(words)


def unchecked(case: Case) -> Reason | None:
    """A notice, so that a pass isn't taken to mean that these limits were met."""
    reading, search = case.reading, case.profile.search
    limits = {
        "countries": search.countries and not (reading.countries or reading.regions),
        "places": search.places and not reading.places and reading.workplace != "remote",
        "excluded employers": case.profile.excluded_companies and not reading.company,
    }
    missed = [name for name, is_missed in limits.items() if is_missed]
    if not missed:
        return None
    unread = {"countries": "country", "places": "town", "excluded employers": "employer"}
    detail = (
        f"No {listed((unread[name] for name in missed), 'or')} was read from this posting, "
        f"so it wasn't checked against the candidate's {listed(missed, 'or')}."
    )
    return reason("unchecked", "", detail)


def pay(case: Case) -> Reason | None:
    offer, profile = case.reading.pay, case.profile
    if offer is None or offer.high is None or offer.high >= (profile.minimum_salary or 0):
        return None
    if profile.salary_currency:
        is_comparable = offer.currency == profile.salary_currency
    else:
        sought = profile.search.countries
        is_comparable = len(sought) == 1 and case.reading.countries == sought and _is_local(offer.currency, sought[0])
    if not is_comparable:
        return None
    amount = f"{offer.high:,} {offer.currency or ''}".strip()
    detail = f"The job pays at most {amount} a year, and the candidate's minimum is {profile.minimum_salary:,}."
    return reason("pay", case.quote("pay"), detail, str(offer.high))


def _is_local(currency: str | None, country: str) -> bool:
    """A currency's code begins with its country's."""
    return currency is None or currency.startswith(country) or (currency == "EUR" and region_holds("Europe", country))


def company_words(name: str) -> list[str]:
    # Split here and not by `language`: a hash of these words decides which stored postings are held out of tuning.
    return [word for word in re.findall(r"\w+", fold(name)) if word not in LEGAL_FORMS]
