"""Which remarks go with which subject."""

from typing import Any

from django.http import Http404, QueryDict

from hermes_resume.web.review.remarks import answers, decision, editing, gaps, lessons, lines, settings, skills
from hermes_resume.web.review.remarks.base import RemarkForm, Subject

_FORMS: dict[str, tuple[type[RemarkForm], ...]] = {
    "line": (editing.EditLine, editing.Arrange, lines.Correct, lines.Reword, lines.Replace, lines.Prefer, lines.Hide),
    "runner-up": (lines.Prefer, editing.Arrange, lines.Correct, lines.Hide),
    "ask": (
        answers.ShowsIt,
        gaps.AddEvidence,
        gaps.AddMissingEntry,
        gaps.SameSkill,
        answers.HasIt,
        answers.LacksIt,
        answers.TakeBack,
    ),
    "skill": (skills.CannotClaim,),
    "header": (editing.EditHeadline, settings.FixHeader),
    "summary": (editing.EditSummary, settings.FixSummary),
    "pass": (decision.ShouldSkip, settings.FixSearch),
    "skip": (decision.ShouldPass, settings.FixSearch),
    "gate": (settings.FixGate,),
    "resume": (lessons.TeachStyle, gaps.AddMissingEntry),
}


def forms_for(subject: Subject) -> dict[str, RemarkForm]:
    """The forms on offer, by slug."""
    forms = (form(subject, _typed_before(form, subject)) for form in _classes(subject))
    return {form.slug: form for form in forms if form.is_offered()}


def _typed_before(form: type[RemarkForm], subject: Subject) -> QueryDict | None:
    """What was typed for this form's unsent remark. A form that edits in place needs it only if that is stale."""
    draft = subject.gathered.get(form.address(subject))
    if draft is None or not draft.typed or (form.edits_in_place and draft not in subject.review.stale):
        return None
    return QueryDict(draft.typed)


def sent_form(subject: Subject, slug: str, data: Any, seen: str) -> RemarkForm:
    form = next((form(subject, data, seen) for form in _classes(subject) if form.slug == slug), None)
    if form is None or not form.is_offered():
        raise Http404
    return form


def _classes(subject: Subject) -> tuple[type[RemarkForm], ...]:
    if subject.kind not in _FORMS:
        raise Http404
    return _FORMS[subject.kind]
