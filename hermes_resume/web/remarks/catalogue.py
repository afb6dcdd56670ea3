"""Which remarks go with which subject."""

from typing import Any

from django.http import Http404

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


def forms_for(subject: Subject, sent: str = "", data: Any = None) -> dict[str, RemarkForm]:
    """The forms on offer, by slug. The one that was `sent` is bound to `data`."""
    if subject.kind not in _FORMS:
        raise Http404
    forms = (form(subject, data if form.slug == sent else None) for form in _FORMS[subject.kind])
    return {form.slug: form for form in forms if form.is_offered()}
