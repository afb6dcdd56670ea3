"""A posting's text and place, put together from the separate fields that sites and spreadsheets keep."""

import html
import re
from collections.abc import Iterable

from hermes_resume.engine.vocabulary.places import parse_location

_MOST_PLACES = 30
_TERMS = "Job details"
_CURRENCIES = {"US": "USD", "CA": "CAD", "AU": "AUD", "NZ": "NZD", "SG": "SGD", "GB": "GBP", "IN": "INR"}


def place_line(places: Iterable[str], workplace: str = "") -> str:
    stated = dict.fromkeys(place.strip() for place in places)
    line = "; ".join([place for place in stated if place and place.upper() != "N/A"][:_MOST_PLACES])
    if workplace.lower() in line.lower():
        return line
    return f"{line} ({workplace})" if line else workplace


def address_line(town: str, region: str, country: str) -> str:
    """A country's code is spelled out, since "CA" and "DE" would be read as states."""
    # Imported late, because most postings come with no address.
    import pycountry

    if known := pycountry.countries.get(alpha_2=country.strip()):
        country = getattr(known, "common_name", known.name)
    return ", ".join(filter(None, dict.fromkeys(part.strip() for part in (town, region, country))))


def placed(name: str, address: str) -> str:
    """An employer's name for a place, with its address where the name alone leaves the country open."""
    name = name.strip()
    named, addressed = parse_location(name), parse_location(address)
    # A bare town's country is only the likeliest one: there is a Cambridge and a San Jose in several.
    is_open = all(not place.country or place.town.casefold() == name.casefold() for place in named.places)
    if named.regions or not is_open or addressed.countries in ((), named.countries):
        return name
    if name.casefold() in address.casefold():
        return address
    return f"{name}; {address}" if any(place.is_local for place in addressed.places) else f"{name}, {address}"


def section(heading: str, markup: str) -> str:
    return f"\n<h3>{html.escape(heading, quote=False)}</h3>\n{markup}" if markup.strip() else ""


def terms_of_work(employment: str, pay: str, demands: Iterable[str] = ()) -> str:
    # Sources send codes, such as "FullTime", "parttime" and "Intern".
    employment = re.sub(r"(?<=[a-z])[Tt]ime\b", "-time", employment)
    stated = {"Employment type": re.sub(r"\bIntern\b", "Internship", employment), "Salary": pay}
    lines = [*(f"{label}: {value}" for label, value in stated.items() if value), *filter(None, demands)]
    return section(_TERMS, "\n".join(f"<p>{html.escape(line, quote=False)}</p>" for line in lines))


def without_terms(text: str) -> str:
    """The employer's own words, before what `terms_of_work` wrote after them."""
    return text.partition(f"\n<h3>{_TERMS}</h3>")[0]


def amount_of(sent: object) -> float:
    """0 for what is not plainly a number."""
    figure = re.sub(r",(?=[0-9]{2,3}[,.]|[0-9]{3}$)", "", str(sent))
    return float(figure) if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", figure) else 0


def pay_range(currency: str, low: float, high: float, period: str, place: str = "") -> str:
    """Either end may be 0, for open. With no currency, it is that of the job's place, if we know it."""
    figures = " - ".join(f"{amount:,.2f}".removesuffix(".00") for amount in dict.fromkeys((low, high)) if amount)
    if not figures:
        return ""
    if not currency and len(countries := parse_location(place).countries) == 1:
        currency = _CURRENCIES.get(countries[0], "")
    bound = "" if low and high else "from" if low else "up to"
    return " ".join(filter(None, (bound, currency, figures, period.replace("daily", "per day"))))
