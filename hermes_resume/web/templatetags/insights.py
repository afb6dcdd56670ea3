from collections.abc import Iterable
from typing import Any

from django import template

from feedback.follow_up import cases
from feedback.follow_up.verifying import follow_up_of
from feedback.proposals.inbox import proposer_records
from hermes_resume.demo.history import has_history, is_playing
from hermes_resume.demo.loading import SLUG
from pool.models import Candidate, Revision

register = template.Library()

_TONES = {"helped": "good", "helps": "good", "harmed": "bad", "harms": "bad", "nothing": "warn"}


@register.inclusion_tag("insights/follow_up/verification.html")
def verification(revision: Revision) -> dict[str, Any]:
    found = follow_up_of(revision)
    return {"found": found, "changed": [seen for seen in found.cases if seen.changed] if found else []}


@register.inclusion_tag("insights/follow_up/records.html")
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


@register.inclusion_tag("insights/scripted.html")
def scripted_history(candidate: Candidate) -> dict[str, object]:
    is_scripted = candidate.slug == SLUG and has_history(candidate)
    return {"is_scripted": is_scripted, "is_playing": is_scripted and is_playing(candidate)}


@register.filter
def history_is_playing(candidates: Iterable[Candidate]) -> bool:
    return any(candidate.slug == SLUG and is_playing(candidate) for candidate in candidates)
