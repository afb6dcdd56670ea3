from django import template

from feedback.models import Feedback
from hermes_resume.web import desk

register = template.Library()


@register.simple_tag(takes_context=True)
def subject_url(context: template.Context, kind: str, subject_id: str = "", form: str = "") -> str:
    return desk.subject_url(context["run"], kind, subject_id, answering=context.get("answering"), form=form)


@register.filter
def as_query(answering: Feedback | None) -> str:
    """Keeps the remark that is being answered in the address of a form."""
    return f"?answering={answering.pk}" if answering else ""
