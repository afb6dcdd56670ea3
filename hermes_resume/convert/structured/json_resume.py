"""JSON Resume (jsonresume.org), with the key names of its versions before 1.0 too."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.structured.collector import Collector
from hermes_resume.convert.structured.reactive_resume import as_json_resume, is_reactive_resume
from hermes_resume.convert.structured.record import Record, listed, spelled_out
from pool.errors import UserError
from pool.folder.yaml_text import MAX_DEPTH
from pool.schema.sections import SECTIONS, EntryType

# These describe the file, not the person.
_FILE_KEYS = ("$schema", "meta")
_KINDS: dict[str, EntryType] = {kind: kind for kind in SECTIONS}
# The schema's own examples of a project's `type`.
_PROJECT_TYPES: dict[str, EntryType] = {"talk": "talk", "presentation": "talk", "volunteering": "volunteering"}
_OWN_KEYS: dict[str, EntryType] = {"talks": "talk", "speaking": "talk", "memberships": "membership"}


def read_json_resume(text: str) -> Converted:
    data, draft = _parsed(text), Collector()
    if is_reactive_resume(data):
        data, hidden = as_json_resume(data)
        draft.keep("Hidden in Reactive Resume", map(spelled_out, hidden))
    resume = Record(data)
    for key in _FILE_KEYS:
        resume.take(key)
    _basics(Record(resume.take("basics")), draft)
    readers: dict[str, Callable[[Record, Collector], None]] = {
        "work": partial(_job, "work_experience"),
        "volunteer": partial(_job, "volunteering"),
        "projects": _project,
        "education": _degree,
        "awards": partial(_item, "award"),
        "publications": partial(_item, "publication"),
        **{key: partial(_item, kind) for key, kind in _OWN_KEYS.items()},
        "interests": _interest,
        "certificates": _certificate,
        "certifications": _certificate,
        "skills": _skill,
        "languages": _language,
    }
    for key, read in readers.items():
        for item in listed(resume.take(key)):
            read(Record(item), draft)
    for key, value in resume.fields.items():
        heading = spelled_out(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key)).capitalize()
        # References are other people's words and addresses.
        if isinstance(value, list) and key != "references":
            for item in map(Record, value):
                # No theme prints a key that the schema lacks, so it may never have been meant for employers.
                draft.add_line("other", item, _title_parts(item), heading=heading, is_sure=False)
        else:
            draft.keep(heading, map(spelled_out, listed(value)))
    return draft.finish(text)


def _parsed(text: str) -> dict[str, Any]:
    try:
        # Numbers stay as written, so that a score of 3.50 keeps its zero.
        data = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_mapping)
    except json.JSONDecodeError as error:
        raise UserError(f"This isn't valid JSON, at line {error.lineno}: {error.msg}.") from error
    except RecursionError as error:
        raise _too_deep() from error
    _refuse_depth(data, 0)
    if not isinstance(data, dict) or not data.keys() & {"basics", "work", "education", "projects"}:
        raise UserError('This JSON isn\'t a JSON Resume: it has no "basics" and no "work".')
    return data


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise UserError(f'"{key}" is given twice in one place. Keep one of them.')
        mapping[key] = value
    return mapping


def _refuse_depth(value: Any, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        for child in value.values() if isinstance(value, dict) else value:
            _refuse_depth(child, depth + 1)


def _too_deep() -> UserError:
    return UserError(f"The file is nested more than {MAX_DEPTH} deep. Flatten it.")


def _basics(basics: Record, draft: Collector) -> None:
    place = Record(basics.take("location"), "city")
    city, region = place.text("city"), place.text("region")
    draft.profile |= {
        "name": basics.text("name"),
        "headline": basics.text("label"),
        "summary": " ".join(basics.lines("summary")),
        "email": basics.address("email"),
        "phone": basics.text("phone"),
        "location": ", ".join(filter(None, [city, region or place.text("countryCode")])),
        "links": [basics.address("url", "website")],
    }
    for item in listed(basics.take("profiles")):
        profile = Record(item, "url")
        if url := profile.address("url"):
            draft.profile["links"].append(url)
        draft.keep("Profile", [spelled_out(_not_in(url, profile.fields))])
    draft.keep("Address", [spelled_out(place.fields)])
    draft.keep("Basics", basics.rest())


def _not_in(url: str, fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if str(value).casefold() not in url.casefold()}


def _kind(item: Record, usual: EntryType) -> EntryType:
    """Our exports name an item's kind where the schema has no list for it."""
    kind = _KINDS.get(spelled_out(item.fields.get("kind")))
    if kind:
        item.take("kind")
    return kind or usual


def _job(usual: EntryType, job: Record, draft: Collector) -> None:
    kind = _kind(job, usual)
    draft.add_role(
        kind,
        job.text("name", "company", "organization", *([] if SECTIONS[kind].has_company else ["title"])),
        job,
        heading=job.text("section"),
        title=job.text("position", "title"),
        period=draft.period(job, "startDate", "endDate"),
        location=job.text("location"),
        skills=job.lines("keywords"),
        summary=job.lines("summary", *([] if usual == "work_experience" else ["description"])),
        highlights=job.lines("highlights"),
    )


def _project(project: Record, draft: Collector) -> None:
    kind = _kind(project, _PROJECT_TYPES.get(spelled_out(project.fields.get("type")).casefold(), "personal_project"))
    if kind != "personal_project":
        project.take("type")
    _item(kind, project, draft)


def _item(kind: EntryType, item: Record, draft: Collector) -> None:
    if SECTIONS[kind].may_be_a_list and not item.fields.keys() & {"highlights", "position"}:
        draft.add_line(kind, item, _title_parts(item), heading=item.text("section"))
    else:
        _job(kind, item, draft)


def _title_parts(item: Record) -> list[str]:
    names = ("title", "name", "position", "role", "awarder", "publisher", "organization", "entity", "event", "location")
    return item.lines(*names)


def _interest(interest: Record, draft: Collector) -> None:
    words = ": ".join(filter(None, [" ".join(interest.lines("name")), ", ".join(interest.lines("keywords"))]))
    draft.add_line("other", interest, [words], heading=interest.text("section") or "Interests")


def _degree(degree: Record, draft: Collector) -> None:
    name = ", ".join(filter(None, [degree.text("studyType"), degree.text("area")]))
    draft.add_degree(degree, name, draft.period(degree, "startDate", "endDate"))


def _certificate(certificate: Record, draft: Collector) -> None:
    draft.add_certificate(certificate, certificate.text("name", "title"), certificate.text("issuer"))


def _skill(skill: Record, draft: Collector) -> None:
    """With keywords, the name is their group. Without, it is the skill."""
    name, keywords = skill.text("name"), skill.lines("keywords")
    draft.add_skills(name if keywords else "", keywords or [name])
    draft.keep(name or "Skills", skill.rest())


def _language(language: Record, draft: Collector) -> None:
    if name := language.text("language", "name"):
        fluency = language.text("fluency")
        draft.profile["languages"].append(f"{name} ({fluency})" if fluency else name)
    draft.keep(name or "Languages", language.rest())
