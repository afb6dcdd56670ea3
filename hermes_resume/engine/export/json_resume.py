"""The resume as printed, in the JSON Resume format (version 1.0.0 of its schema)."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

from hermes_resume.engine.export.text import as_uri
from hermes_resume.engine.header import web_link
from hermes_resume.engine.values.resume import Credential, EntryBlock, Link, Resume, RoleBlock
from pool.errors import UserError
from pool.periods import parse_period
from pool.schema.evidence import Month
from pool.schema.profile import Profile


def json_resume(resume: Resume, profile: Profile, *, notice: str) -> str:
    """`profile` tells the header's contacts apart. What the schema has no field for gets a key of its own."""
    document = {
        "basics": _basics(resume, profile, notice),
        "work": [_role(entry, role) for entry in resume.experience for role in entry.roles],
        "projects": [_role(entry, role) for entry in resume.projects for role in entry.roles],
        "skills": [_filled({"name": group.name, "keywords": group.skills}) for group in resume.skills],
        "education": list(map(_education, resume.education)),
        "certificates": [
            _filled({"name": held.name, "issuer": held.issuer, "validity": held.dates})
            for held in resume.certifications
        ],
        "meta": _filled({"version": "v1.0.0", "draft": bool(notice)}),
    }
    return json.dumps(_filled(document), ensure_ascii=False, indent=2) + "\n"


def _filled(fields: Mapping[str, Any]) -> dict[str, Any]:
    """An empty string is not a valid date, address or link, so empty fields are left out."""
    return {name: value for name, value in fields.items() if value}


def _basics(resume: Resume, profile: Profile, notice: str) -> dict[str, Any]:
    header = resume.header
    city, _, region = profile.location.partition(",")
    has_email = any(contact.url.startswith("mailto:") for contact in header.contacts)
    return _filled(
        {
            "name": ", ".join((header.name, *header.credentials)),
            # Themes ignore `meta`, so the warning also stands where they print it.
            "label": " | ".join(filter(None, (notice, header.headline))),
            "email": profile.email if has_email else "",
            "phone": profile.phone,
            "summary": resume.summary,
            "location": _filled({"city": city.strip(), "region": region.strip()}),
            "profiles": [_profile(web_link(link)) for link in profile.links],
        }
    )


def _profile(link: Link) -> dict[str, str]:
    if not link.url:
        return {"username": link.text}
    return {"network": urlsplit(as_uri(link.url)).netloc.removeprefix("www."), "url": as_uri(link.url)}


def _role(entry: EntryBlock, role: RoleBlock) -> dict[str, Any]:
    return _filled(
        {
            "name": entry.name,
            "position": role.title,
            "location": role.location,
            "url": as_uri(entry.link.url) if entry.link else "",
            **_dates(role.dates),
            "highlights": [line.text for line in role.lines],
        }
    )


def _education(degree: Credential) -> dict[str, Any]:
    dates = _dates(degree.dates)
    if dates.get("startDate") == dates.get("endDate"):
        # A degree's only date is the day that it was finished.
        dates.pop("startDate", None)
    school, study = (degree.issuer, degree.name) if degree.issuer else (degree.name, "")
    return _filled({"institution": school, "studyType": study, **dates})


def _dates(printed: str) -> dict[str, str]:
    try:
        period = parse_period(printed)
    except UserError:
        return {"dates": printed}
    return {"startDate": _iso(period.start), "endDate": _iso(period.end)}


def _iso(month: Month | None) -> str:
    if month is None:
        return ""
    return f"{month.year}-{month.month:02}" if month.month else str(month.year)
