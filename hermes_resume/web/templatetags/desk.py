from django import template
from django.urls import reverse

from feedback.models import Feedback
from hermes_resume.runs.models import Run
from hermes_resume.web import desk
from hermes_resume.web.pages import with_query
from hermes_resume.web.saving import saved_since
from pool.models import Revision

register = template.Library()


@register.simple_tag(takes_context=True)
def subject_url(context: template.Context, kind: str, subject_id: str = "", form: str = "") -> str:
    return desk.subject_url(context["run"], kind, subject_id, answering=context.get("answering"), form=form)


@register.simple_tag(takes_context=True)
def answer_url(context: template.Context, ask_id: str, form: str) -> str:
    answering = context.get("answering")
    path = reverse("remark", args=[context["run"].id, "ask", form])
    return with_query(path, id=ask_id, answering=answering and answering.pk)


@register.simple_tag(takes_context=True)
def just_saved(context: template.Context, run: Run) -> list[Revision]:
    return saved_since(run, context["request"].GET.get("since", "")) if context.get("is_operator") else []


@register.filter
def as_query(answering: Feedback | None) -> str:
    """Keeps the remark that is being answered in the address of a form."""
    return f"?answering={answering.pk}" if answering else ""
