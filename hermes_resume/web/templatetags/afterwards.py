from typing import Any

from django import template

from feedback.afterwards import cases
from feedback.afterwards.progress import follow_up_of
from feedback.afterwards.records import proposer_records
from pool.models import Candidate, Revision

register = template.Library()

_TONES = {"helped": "good", "helps": "good", "harmed": "bad", "harms": "bad", "nothing": "warn"}


@register.inclusion_tag("afterwards/verification.html")
def verification(revision: Revision) -> dict[str, Any]:
    found = follow_up_of(revision)
    return {"found": found, "changed": [seen for seen in found.cases if seen.changed] if found else []}


@register.inclusion_tag("afterwards/records.html")
def records(candidate: Candidate) -> dict[str, Any]:
    return {"records": sorted(proposer_records(candidate).items(), key=lambda named: -named[1].standing)}


@register.filter
def changed_cases(stored: list[dict[str, Any]]) -> list[cases.Observation]:
    return [seen for seen in cases.observations_in(stored) if seen.changed]


@register.filter
def in_points(gain: float | None) -> str:
    return "Not measured" if gain is None else f"{cases.points(gain):+g} points".replace("-", "−").replace("+0 ", "0 ")


@register.filter
def tone(outcome: str) -> str:
    return _TONES.get(outcome, "")
