"""The top of the resume, and links that are safe to put in a PDF or a page."""

import re

from hermes_resume.engine.values.resume import Header, Link
from pool.schema.profile import Profile

_EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_PHONE = re.compile(r"\+?[\d ().-]{5,30}")
_WEB_ADDRESS = re.compile(
    r"(?P<scheme>https?://)?(?P<address>[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][^\s<>\"\\]*)?)", re.IGNORECASE
)


def header(profile: Profile) -> Header:
    contacts = (
        Link(text=profile.location),
        _email(profile.email),
        _phone(profile.phone),
        *map(web_link, profile.links),
    )
    return Header(
        name=profile.name,
        credentials=profile.credentials,
        headline=profile.headline,
        contacts=tuple(contact for contact in contacts if contact.text),
    )


def web_link(text: str) -> Link:
    """Anything but a web address stays plain text."""
    found = _WEB_ADDRESS.fullmatch(text)
    if not found:
        return Link(text=text)
    scheme = (found["scheme"] or "https://").lower()
    return Link(text=found["address"].removeprefix("www.").removesuffix("/"), url=scheme + found["address"])


def _email(text: str) -> Link:
    return Link(text=text, url=f"mailto:{text}" if _EMAIL.fullmatch(text) else "")


def _phone(text: str) -> Link:
    # In "+44 (0)20 ...", the 0 is dialled only from inside the country.
    digits = re.sub(r"[^+\d]", "", text.replace("(0)", "") if text.startswith("+") else text)
    return Link(text=text, url=f"tel:{digits}" if _PHONE.fullmatch(text) and digits else "")
