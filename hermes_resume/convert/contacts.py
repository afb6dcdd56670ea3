"""The name, the headline and the ways to reach the candidate."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from hermes_resume.convert.jobs import is_prose
from hermes_resume.convert.lines import SourceLine
from hermes_resume.convert.pieces import is_place, parts_of
from hermes_resume.convert.sections import plain_kind
from hermes_resume.convert.words import is_listed, mentions
from pool.schema.profile import bare_link

_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}")
_PHONE = re.compile(r"(?<![\w/])(?:\(\+|\+? ?\(|\+)?\d[\d ().–‑-]{7,18}\d(?!\w)")
ADDRESS = re.compile(r"(?<![\w@.-])(?:https?://[^\s|]+|(?:[a-z0-9-]{2,63}\.){1,4}(?!js\b)[a-z]{2,12}\b(?:/[^\s|]*)?)")
_LABEL = re.compile(
    r"\b(?:e-?mail(?: address)?|mailto|phone(?: number)?|tel|mobile|cell"
    r"|location|address|website|linkedin|github|name) ?:",
    re.IGNORECASE,
)
# A resume gives the town, and leaves the house and the postal code out.
_STREET_ADDRESS = re.compile(r"\d{1,6} [^,]{2,60}, (.{2,60}?)(?:,? \d[\d-]{3,9})?")
_TRACKING = re.compile(r"(?<=linkedin\.com/)([^?]*)\?.*|[?&]utm_.*")
_DOCUMENT_NAMES = {"resume", "résumé", "cv", "curriculum vitae"}
_FEWEST_PHONE_DIGITS = 9
_MOST_LINKS = 10


@dataclass
class Contacts:
    email: str = ""
    phone: str = ""
    location: str = ""
    headline: str = ""
    links: list[str] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)


def take_name(lines: list[SourceLine]) -> tuple[str, list[str]]:
    """Finds the name in the largest line that could be one, and removes it. Letters after it, such as RN, come too."""
    opening = [line for at, line in enumerate(lines) if at < 8 or line.size > lines[0].size + 4]
    named = [line for line in opening if _could_be_name(_name_part(line))]
    if not named:
        return "", []
    line = max(named, key=lambda line: (line.size, line.level == 1))
    text = _name_part(line)
    line.text = line.text.replace(text, "", 1).strip(" \t|,–—-")
    following = lines[lines.index(line) + 1 :][:1]
    if following and " " not in text and following[0] in named and 0 < line.size == following[0].size:
        text, following[0].text = f"{text} {following[0].text}".partition("\t")[::2]
    name, *after = (part.strip() for part in text.split(","))
    letters = [part for part in after if is_listed(part, "credentials") or part.isupper()]
    return ", ".join([name, *(part for part in after if part not in letters)]), letters


def read_contacts(lines: list[SourceLine]) -> Contacts:
    contacts = Contacts()
    for line in lines:
        text = _LABEL.sub("\t", line.text)
        if is_prose(text) and not _EMAIL.search(text) and len(text.split()) > 7:
            contacts.summary.append(line.text)
            continue
        for link in line.links:
            _add_link(contacts, link if link.startswith("http") else "")
        for part in parts_of(_take_addresses(text, contacts)):
            if not contacts.location and is_place(part):
                contacts.location = part
            elif not contacts.location and (street := _STREET_ADDRESS.fullmatch(part)) and is_place(street[1]):
                contacts.location = street[1]
            elif not contacts.headline and mentions(part, "titles"):
                contacts.headline = part
    # What the page shows comes first: a template's link may still lead to its sample person.
    for link in (link for line in lines for link in line.links if link.startswith(("mailto:", "tel:"))):
        _take_addresses(unquote(link.partition(":")[2].partition("?")[0]), contacts)
    return contacts


def _take_addresses(text: str, contacts: Contacts) -> str:
    if email := _EMAIL.search(text):
        contacts.email = contacts.email or email[0]
    text = _EMAIL.sub("\t", text)
    for address in ADDRESS.findall(text):
        _add_link(contacts, address.rstrip(".,;)"))
    text = ADDRESS.sub("\t", text)
    for phone in _PHONE.findall(text):
        if sum(map(str.isdigit, phone)) >= _FEWEST_PHONE_DIGITS:
            contacts.phone = contacts.phone or phone.strip()
            text = text.replace(phone, "\t")
    return text


def _add_link(contacts: Contacts, link: str) -> None:
    link = _TRACKING.sub(r"\1", link)
    if link and len(contacts.links) < _MOST_LINKS and bare_link(link) not in map(bare_link, contacts.links):
        contacts.links.append(link)


def _name_part(line: SourceLine) -> str:
    return re.split(r" [-–—] ", "".join(parts_of(_LABEL.sub("", line.text))[:1]))[0]


def _could_be_name(text: str) -> bool:
    name = text.partition(",")[0]
    if not name or len(name) > 60 or re.search(r"[\d@/:]|\.[a-z]", text) or name.casefold() in _DOCUMENT_NAMES:
        return False
    return not plain_kind(name) and not is_prose(name)
