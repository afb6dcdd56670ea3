"""The nested body that some scrapers send, written out as a posting's text so that the one reader reads it."""

import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from pool.schema.base import one_line


def _as_items(value: Any) -> Any:
    return value.splitlines() if isinstance(value, str) else value


def _as_named(value: Any) -> Any:
    return {"name": value} if isinstance(value, str) else value


def _as_words(value: Any) -> Any:
    """A salary may come in parts, whose names no format fixes. They are kept as they were sent."""
    return ", ".join(f"{name} {part}" for name, part in value.items() if part) if isinstance(value, dict) else value


class _Part(BaseModel):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class _Company(_Part):
    name: str | None = None


Company = Annotated[_Company | None, BeforeValidator(_as_named)]
Items = Annotated[list[str | None] | None, BeforeValidator(_as_items)]


class _Qualifications(_Part):
    required: Items = Field(None, alias="mustHave")
    preferred: Items = Field(None, alias="preferredHave")


def _as_group(value: Any) -> Any:
    return {"mustHave": [value]} if value is None or isinstance(value, str | int | float) else value


Group = Annotated[_Qualifications, BeforeValidator(_as_group)]


class _Job(_Part):
    id: str | None = None
    title: str | None = None
    company: Company = None
    location: str | None = None
    work_model: str | None = None
    seniority: str | None = None
    employment_type: str | None = None
    salary: Annotated[str | None, BeforeValidator(_as_words)] = None
    summary: str | None = None
    responsibilities: Items = None
    qualifications: Annotated[list[Group] | None, BeforeValidator(_as_items)] = None
    is_remote: bool | None = None
    is_citizen_only: bool | None = None
    is_clearance_required: bool | None = None


class _Nested(_Part):
    job: _Job
    job_url: str | None = None
    company: Company = None


def flattened(body: dict[str, Any]) -> dict[str, Any]:
    """A posting's own fields, from either form of body. Any that were sent beside `job` are kept."""
    if body.get("job_description") or not isinstance(body.get("job"), dict):
        return body
    nested = _Nested.model_validate(body)
    job = nested.job
    found = {
        "job_description": _text_of(job),
        "title": job.title,
        "company_name": next((each.name for each in (job.company, nested.company) if each and each.name), ""),
        "location": job.location,
        "source_url": nested.job_url,
        "external_job_id": job.id,
        "nested_body": json.dumps(body, default=str),
    }
    return body | {name: body.get(name) or value for name, value in found.items()}


def _text_of(job: _Job) -> str:
    groups = job.qualifications or []
    description = [
        (job.summary or "").strip(),
        _section("Responsibilities", job.responsibilities),
        _section("Qualifications", [item for group in groups for item in group.required or ()]),
        _section("Preferred qualifications", [item for group in groups for item in group.preferred or ()]),
    ]
    if not any(description):
        return ""
    labelled = {
        "Work model": job.work_model or ("Remote" if job.is_remote else ""),
        "Seniority": job.seniority,
        "Employment type": job.employment_type,
        "Salary": job.salary,
    }
    # These come first, so that they fall under no heading, such as one of things that are only nice to have.
    terms = [f"{label}: {one_line(value)}" for label, value in labelled.items() if value]
    if job.is_citizen_only:
        terms.append("Citizenship is required.")
    if job.is_clearance_required:
        terms.append("A security clearance is required.")
    return "\n\n".join(filter(None, ["\n".join(terms), *description]))


def _section(heading: str, items: list[str | None] | None) -> str:
    bullets = [f"- {line}" for item in items or () if (line := one_line(item or ""))]
    return "\n".join([f"{heading}:", *bullets]) if bullets else ""
