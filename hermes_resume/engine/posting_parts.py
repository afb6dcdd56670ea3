"""A posting's text and place, put together from the separate fields that sites and spreadsheets keep."""

import html
from collections.abc import Iterable

_MOST_PLACES = 30


def place_line(places: Iterable[str], workplace: str = "") -> str:
    stated = dict.fromkeys(place.strip() for place in places)
    line = "; ".join([place for place in stated if place and place.upper() != "N/A"][:_MOST_PLACES])
    if workplace.lower() in line.lower():
        return line
    return f"{line} ({workplace})" if line else workplace


def section(heading: str, markup: str) -> str:
    return f"\n<h3>{html.escape(heading, quote=False)}</h3>\n{markup}" if markup.strip() else ""


def terms_of_work(employment: str, pay: str) -> str:
    stated = {"Employment type": employment, "Salary": pay}
    lines = (f"<p>{label}: {html.escape(value, quote=False)}</p>" for label, value in stated.items() if value)
    return section("Job details", "\n".join(lines))


def pay_range(currency: str, amounts: Iterable[float], period: str) -> str:
    figures = " - ".join(f"{amount:,.2f}".removesuffix(".00") for amount in dict.fromkeys(amounts) if amount)
    return f"{currency} {figures} {period}".strip() if figures else ""
