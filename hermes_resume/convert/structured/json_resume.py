"""JSON Resume (jsonresume.org), with the key names of its versions before 1.0 too."""

import json
from typing import Any

from hermes_resume.convert.converted import Converted
from hermes_resume.convert.structured.collector import Collector
from hermes_resume.convert.structured.record import Record, listed, spelled_out
from pool.errors import UserError
from pool.folder.yaml_text import MAX_DEPTH

# These describe the file, not the person.
_FILE_KEYS = ("$schema", "meta")


def read_json_resume(text: str) -> Converted:
    resume, draft = Record(_parsed(text)), Collector()
    for key in _FILE_KEYS:
        resume.take(key)
    _basics(Record(resume.take("basics")), draft)
    for item in listed(resume.take("work")):
        _job(Record(item), draft)
    for item in listed(resume.take("volunteer")):
        _job(Record(item), draft, employment_type="Volunteer")
    readers = {
        "projects": _project,
        "education": _degree,
        "certificates": _certificate,
        "certifications": _certificate,
        "skills": _skill,
        "languages": _language,
    }
    for key, read in readers.items():
        for item in listed(resume.take(key)):
            read(Record(item), draft)
    for key, value in resume.fields.items():
        draft.keep(key.capitalize(), map(spelled_out, listed(value)))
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


def _job(job: Record, draft: Collector, employment_type: str = "") -> None:
    draft.add_role(
        "work_experience",
        job.text("name", "company", "organization"),
        job,
        title=job.text("position", "title"),
        period=draft.period(job, "startDate", "endDate"),
        location=job.text("location"),
        employment_type=employment_type,
        skills=job.lines("keywords"),
        summary=job.lines("summary"),
        highlights=job.lines("highlights"),
    )


def _project(project: Record, draft: Collector) -> None:
    draft.add_role(
        "personal_project",
        project.text("name"),
        project,
        period=draft.period(project, "startDate", "endDate"),
        skills=project.lines("keywords"),
        summary=project.lines("description", "summary"),
        highlights=project.lines("highlights"),
    )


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
