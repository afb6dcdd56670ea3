"""Which remarks go with which subject."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, QueryDict

from hermes_resume.web.remarks import decision, gaps, lessons, lines, settings
from hermes_resume.web.remarks.base import RemarkForm, Subject

_FORMS: dict[str, tuple[type[RemarkForm], ...]] = {
    "line": (lines.Correct, lines.Reword, lines.Replace, lines.Prefer, lines.Hide),
    "runner-up": (lines.Prefer, lines.Correct, lines.Hide),
    "requirement": (gaps.AddEvidence, gaps.AddMissingEntry, gaps.SameSkill),
    "skill": (settings.CannotClaim,),
    "header": (settings.FixHeader,),
    "summary": (settings.FixSummary,),
    "pass": (decision.ShouldSkip, settings.FixSearch),
    "skip": (decision.ShouldPass, settings.FixSearch),
    "gate": (settings.FixGate,),
    "resume": (lessons.Style, gaps.AddMissingEntry),
}


def forms_for(subject: Subject, gathered: Mapping[str, str]) -> dict[str, RemarkForm]:
    """The forms on offer, by slug. `gathered` has what was typed for the remarks in the tray, by address."""
    forms = []
    for form in _classes(subject):
        typed = gathered.get(form.address(subject))
        forms.append(form(subject, QueryDict(typed) if typed else None))
    return {form.slug: form for form in forms if form.is_offered()}


def sent_form(subject: Subject, slug: str, data: Any) -> RemarkForm:
    form = next((form(subject, data) for form in _classes(subject) if form.slug == slug), None)
    if form is None or not form.is_offered():
        raise Http404
    return form


def _classes(subject: Subject) -> tuple[type[RemarkForm], ...]:
    if subject.kind not in _FORMS:
        raise Http404
    return _FORMS[subject.kind]
