"""The resume as printed, in the JSON Resume format (version 1.0.0 of its schema)."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from hermes_resume.engine.export.text import as_uri
from hermes_resume.engine.values.resume import Credential, EntryBlock, Link, Resume, RoleBlock
from hermes_resume.engine.write.header import web_link
from pool.errors import UserError
from pool.folder.markup import split_list
from pool.periods import parse_period
from pool.schema.evidence import Month
from pool.schema.profile import Profile
from pool.schema.sections import SECTIONS, EntryType


class _List(NamedTuple):
    """One of the schema's lists, the kind of entry that it means, and its keys for a name and for a lone date."""

    key: str
    kind: EntryType
    name: str = "name"
    date: str = ""


_WORK, _PROJECTS = _List("work", "work_experience"), _List("projects", "personal_project")
# Any other kind goes among the projects, whose `type` is the schema's place for talks and the like.
_LISTS: dict[EntryType, _List] = {
    "work_experience": _WORK,
    "career_break": _WORK,
    "earlier_career": _WORK,
    "volunteering": _List("volunteer", "volunteering", "organization"),
    "education": _List("education", "education", "institution"),
    "award": _List("awards", "award", "title", "date"),
    "publication": _List("publications", "publication", date="releaseDate"),
}
_INTERESTS = _List("interests", "other")
_SCORE = re.compile(r"Grade: ([\d\W]+)|(C?GPA\b[\d\W]+)")
_COURSES = re.compile(r"(?:Relevant )?Course(?:work|s): (.+)", re.IGNORECASE)


def json_resume(resume: Resume, profile: Profile, *, notice: str) -> str:
    """`profile` tells the header's contacts apart. What the schema has no field for gets a key of its own."""
    lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for section in resume.sections:
        for entry in section.entries:
            is_interest = entry.type == "other" and entry.is_list and section.heading == "Interests"
            place = _INTERESTS if is_interest else _LISTS.get(entry.type, _PROJECTS)
            lists[place.key] += [
                _filled(item | _origin(entry, section.heading, place)) for item in _items(entry, place)
            ]
    document = {
        "basics": _basics(resume, profile, notice),
        **lists,
        "skills": [_filled({"name": group.name, "keywords": group.skills}) for group in resume.skills],
        "certificates": [_certificate(held, profile) for held in resume.certifications],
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


def _origin(entry: EntryBlock, heading: str, place: _List) -> dict[str, str]:
    """What converting needs to put an item back in its section."""
    kind = "" if entry.type == place.kind else entry.type
    return {
        "type": (heading if kind == "other" else kind.replace("_", " ")) if place is _PROJECTS else "",
        "kind": kind,
        "section": "" if heading == SECTIONS[entry.type].heading or place is _INTERESTS else heading,
    }


def _items(entry: EntryBlock, place: _List) -> Iterator[dict[str, Any]]:
    for role in entry.roles:
        lines = [line.text for line in role.lines]
        # A line that stands alone is an award or a talk, but it is no employer's name.
        if entry.is_list and not role.dates and place.key not in {"work", "volunteer", "education"}:
            yield from (_award(line) if place.key == "awards" else {place.name: line} for line in lines)
            continue
        item = {place.name: entry.name, "location": role.location, "url": as_uri(entry.link.url) if entry.link else ""}
        dates = _dates(role.dates.replace("Expected ", ""))
        if entry.type == "education":
            yield item | _degree(role, dates)
            continue
        if place.date and (day := dates.get("endDate")) and day == dates["startDate"]:
            dates = {place.date: day}
        yield {**item, "position": role.title, **dates, "highlights": lines}


def _award(line: str) -> dict[str, str]:
    """Only a date at the end shows that the commas part a title, an awarder and a day, as converting joins them."""
    *names, last = line.split(", ")
    dates = _dates(last)
    if len(names) not in (1, 2) or not dates.get("endDate") or dates["startDate"] != dates["endDate"]:
        return {"title": line}
    return dict(zip(("title", "awarder"), names, strict=False)) | {"date": dates["endDate"]}


def _degree(degree: RoleBlock, dates: dict[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = {"studyType": degree.title, **dates, "highlights": []}
    if dates.get("startDate") == dates.get("endDate"):
        # A degree's only date is the day that it was finished.
        fields.pop("startDate", None)
    for text in (line.text for line in degree.lines):
        if "score" not in fields and (score := _SCORE.fullmatch(text)):
            fields["score"] = score[1] or score[2]
        elif "courses" not in fields and (courses := _COURSES.fullmatch(text)):
            fields["courses"] = courses[1].split("; ") if "; " in text else split_list(courses[1])
        else:
            fields["highlights"].append(text)
    return fields


def _certificate(held: Credential, profile: Profile) -> dict[str, Any]:
    namesakes = (own for own in profile.certifications if (own.name, own.issuer) == (held.name, held.issuer))
    expires = max((own.expires.isoformat() for own in namesakes if own.expires), default="") if held.dates else ""
    return _filled({"name": held.name, "issuer": held.issuer, "validity": held.dates, "expires": expires})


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
