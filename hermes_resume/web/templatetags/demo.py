from collections.abc import Iterable

from django import template

from hermes_resume.demo.history import has_history, is_playing
from hermes_resume.demo.loading import SLUG
from pool.models import Candidate

register = template.Library()


@register.inclusion_tag("insights/scripted.html")
def scripted_history(candidate: Candidate) -> dict[str, object]:
    is_scripted = candidate.slug == SLUG and has_history(candidate)
    return {"is_scripted": is_scripted, "is_playing": is_scripted and is_playing(candidate)}


@register.filter
def history_is_playing(candidates: Iterable[Candidate]) -> bool:
    return any(candidate.slug == SLUG and is_playing(candidate) for candidate in candidates)
