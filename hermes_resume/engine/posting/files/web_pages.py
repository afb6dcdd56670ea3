"""The posting in a web page: its schema.org JobPosting, else its main text."""

import html
import json
import re
import warnings
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import lxml.etree
import lxml.html

from hermes_resume.engine.posting.files.parts import (
    address_line,
    amount_of,
    pay_range,
    place_line,
    section,
    terms_of_work,
)
from hermes_resume.engine.posting.markup import TextLine, plain_lines
from hermes_resume.engine.values.posting import EMPTY_PAGE, is_empty_page
from pool.errors import UserError

MAX_PAGE_MEGABYTES = 5
# Finding the main text takes more than linear time in a page's elements.
MAX_ELEMENTS = 15_000
# A page with fewer links has no menus to take away, so nothing of it is risked.
_MENU_LINKS = 5
# Nor has a fragment that was cut from a page.
_WHOLE_PAGE = re.compile(r"<(?:!doctype|html|body|nav)\b", re.IGNORECASE)
# Less than this, on a page that runs scripts, is a cookie notice or a footer.
_SHORTEST_MAIN_TEXT = 200
# Below this share of the main text, its lines were not found again in the page.
_SAME_TEXT_SHARE = 0.95
_SENTENCE_LENGTH = 50
_SECTIONS = {
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "experienceRequirements": "Requirements",
    "educationRequirements": "Education",
    "skills": "Skills",
}
_CONDITIONS = {"securityClearanceRequirement": "Security clearance", "eligibilityToWorkRequirement": "Eligibility"}
_NO_CONDITION = ("none", "no", "n/a", "false")
# UN/CEFACT's codes, which `unitCode` holds.
_PERIODS = {"ANN": "year", "MON": "month", "WEE": "week", "DAY": "day", "HUR": "hour"}


def read_page(source: str) -> dict[str, str]:
    """The fields of a `Posting`."""
    try:
        # Without `huge_tree`, whatever follows 256 unclosed tags is silently dropped.
        parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True)
        page = lxml.html.document_fromstring(source.replace("\0", "").encode(errors="replace"), parser)
    except lxml.etree.ParserError:
        raise UserError(EMPTY_PAGE) from None
    described = {(job["title"], job["company_name"]): job for job in _described_jobs(page)}
    if len(described) > 1:
        # Beside its own job, a page may describe similar ones.
        headline = " ".join(" ".join(page.xpath("//title/text() | //h1//text()")).split())
        described = {names: job for names, job in described.items() if names[0] and names[0] in headline}
        if len(described) != 1:
            raise UserError("This page lists several jobs. Open the one that you want and use that page.")
    return next(iter(described.values())) if described else {"job_description": _main_text(page, source)}


def _main_text(page: lxml.html.HtmlElement, source: str) -> str:
    has_scripts = page.find(".//script") is not None
    lxml.etree.strip_elements(page, lxml.etree.Comment, "script", "style", "noscript", "svg", with_tail=False)
    if len(page.findall(".//a")) < _MENU_LINKS or not _WHOLE_PAGE.search(source):
        if is_empty_page(source):
            raise UserError(EMPTY_PAGE)
        return str(lxml.html.tostring(page, encoding="unicode"))
    if page.xpath("count(//*)") > MAX_ELEMENTS:
        raise UserError(f"This page has over {MAX_ELEMENTS:,} elements. Open it and paste the posting's text.")
    # Imported late, because it takes longer to load than most commands take to run.
    # It also loads urllib3's SOCKS support, which warns of a package that nothing here needs.
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura

    heading = " ".join(page.xpath("string(//h1)").split())
    lxml.etree.strip_elements(page, "nav", "title", with_tail=False)
    lines = list(plain_lines(lxml.html.tostring(page, encoding="unicode")))
    text = trafilatura.extract(page, output_format="markdown", include_comments=False, favor_recall=True) or ""
    if len(text) < (_SHORTEST_MAIN_TEXT if has_scripts else 1):
        raise UserError(EMPTY_PAGE)
    text = _unbroken(text, lines)
    return text if heading in text else f"# {heading}\n\n{text}"


def _unbroken(main_text: str, lines: list[TextLine]) -> str:
    """The page's lines from the main text's first to its last, since trafilatura drops headings such as "Preferred"."""
    found = {line.text for line in plain_lines(main_text)}
    # Only sentences place it: a short line, such as the title, may stand in a menu too.
    places = [place for place, line in enumerate(lines) if line.text in found and len(line.text) >= _SENTENCE_LENGTH]
    if not places:
        return main_text

    def belongs(line: TextLine) -> bool:
        return line.prominent or line.text in found

    before = list(takewhile(belongs, reversed(lines[: places[0]])))
    stretch = [*reversed(before), *lines[places[0] : places[-1]], *takewhile(belongs, lines[places[-1] :])]
    if sum(len(line.text) for line in stretch) < sum(map(len, found)) * _SAME_TEXT_SHARE:
        return main_text
    return "\n".join(f"## {line.text}" if line.prominent else line.text for line in stretch)


def _described_jobs(page: lxml.html.HtmlElement) -> Iterator[dict[str, str]]:
    for script in page.iter("script"):
        if "ld+json" not in script.get("type", "").lower():
            continue
        try:
            # Sites print line breaks and tabs raw inside strings.
            nodes = list(_nodes(json.loads(_unwrapped(script.text or ""), strict=False)))
        except (ValueError, RecursionError):
            continue
        by_id = {str(node["@id"]): node for node in nodes if "@id" in node and len(node) > 1}
        for node in nodes:
            if any(str(kind).endswith("JobPosting") for kind in _each(node.get("@type"))):
                description = _markup(node.get("description"))
                if any(plain_lines(description)):
                    yield _fields(node, description, by_id)


def _unwrapped(script: str) -> str:
    """Pages written as XHTML wrap a script in CDATA, often behind comment marks."""
    _, wrapped, inner = script.partition("<![CDATA[")
    if not wrapped or script.lstrip().startswith(("{", "[")):
        return script
    return inner.rpartition("]]>")[0].strip("/* \t\r\n")


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _nodes(inner)


def _fields(job: dict[str, Any], description: str, by_id: dict[str, Any]) -> dict[str, str]:
    def linked(key: str) -> list[Any]:
        return [by_id.get(str(one.get("@id")), one) if isinstance(one, dict) else one for one in _each(job.get(key))]

    remote = "TELECOMMUTE" in str(job.get("jobLocationType")).upper()
    offices = [*map(_place, linked("jobLocation"))]
    applicants = [address_line("", "", _name(area)) for area in linked("applicantLocationRequirements")]
    # Where a remote job's office is says nothing of who may apply.
    location = place_line(
        applicants if any(applicants) and (remote or not offices) else offices, "Remote" if remote else ""
    )
    for key, heading in _SECTIONS.items():
        if (markup := _markup(job.get(key))) not in description:
            description += section(heading, markup)
    employment = ", ".join(_name(kind).replace("_", "-").capitalize() for kind in _each(job.get("employmentType")))
    return {
        "job_description": description + terms_of_work(employment, _pay(job, location), _demands(job)),
        "title": _name(job.get("title")) or _name(job),
        "company_name": next(map(_name, linked("hiringOrganization")), ""),
        "location": location,
        "valid_through": _name(job.get("validThrough"))[:10],
    }


def _demands(job: dict[str, Any]) -> Iterator[str]:
    for experience in _each(job.get("experienceRequirements")):
        # Whole years, rounded down, so that nobody who has the months is turned away.
        if isinstance(experience, dict) and (years := int(amount_of(experience.get("monthsOfExperience")) // 12)):
            yield f"At least {years} year{'s' * (years > 1)} of experience required."
    for key, label in _CONDITIONS.items():
        for stated in map(_name, _each(job.get(key))):
            if stated and stated.lower().strip(".") not in _NO_CONDITION and not stated.startswith("http"):
                yield f"{label}: {stated}"


def _each(value: Any) -> list[Any]:
    """Any property may hold one value or several."""
    return value if isinstance(value, list) else [value] if value else []


def _markup(value: Any) -> str:
    text = "<br>".join(part for part in _each(value) if isinstance(part, str))
    return html.unescape(text) if "<" not in text and re.search(r"&lt;/?[a-z]", text) else text


def _name(value: Any) -> str:
    name = value.get("name") if isinstance(value, dict) else value
    return " ".join(html.unescape(name).split()) if isinstance(name, str) else ""


def _place(place: Any) -> str:
    address = next(iter(_each(place.get("address"))), place) if isinstance(place, dict) else place
    if not isinstance(address, dict):
        return _name(address)
    parts = (_name(address.get(key)) for key in ("addressLocality", "addressRegion", "addressCountry"))
    return address_line(*parts) or _name(place)


def _pay(job: dict[str, Any], place: str) -> str:
    """`baseSalary` is a number, or a MonetaryAmount whose value is a number or a QuantitativeValue."""
    salary = next(iter(_each(job.get("baseSalary"))), None)
    salary = salary if isinstance(salary, dict) else {"value": salary}
    if isinstance(salary.get("value"), dict):
        salary = {**salary, "value": None, **salary["value"]}
    low, high = amount_of(salary.get("minValue")), amount_of(salary.get("maxValue"))
    if not (low or high):
        low = high = amount_of(salary.get("value"))
    period = _name(salary.get("unitText")).lower() or _PERIODS.get(_name(salary.get("unitCode")), "")
    currency = _name(salary.get("currency")) or _name(job.get("salaryCurrency"))
    return pay_range(currency, low, high, period and f"per {period}", place)
