"""Tags for a run's page: its links, suggested wordings, offered summaries and questions about weak lines."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.urls import reverse

from feedback.models import Feedback
from feedback.reviews.wording import Offer
from hermes_resume.engine.select.lessons import for_job
from hermes_resume.engine.write.summary import offer_summaries
from hermes_resume.in_progress.reviews import UnsentReview
from hermes_resume.in_progress.suggestions import suggested
from hermes_resume.language.likeness import available_likeness, likeness_named
from hermes_resume.runs.models import Run
from hermes_resume.web.access import person
from hermes_resume.web.pages import with_query
from hermes_resume.web.review import page
from hermes_resume.web.review.page import weaknesses
from hermes_resume.web.review.remarks.base import RemarkForm, Subject
from hermes_resume.web.review.remarks.editing import EditSummary
from hermes_resume.web.review.remarks.lines import Reword
from hermes_resume.web.review.saving import saved_since
from pool.models import Revision

register = template.Library()


@register.simple_tag(takes_context=True)
def subject_url(context: template.Context, kind: str, subject_id: str = "", form: str = "") -> str:
    return page.subject_url(context["run"], kind, subject_id, answering=context.get("answering"), form=form)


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


@register.filter
def any_supported(offers: Iterable[Offer]) -> bool:
    return any(offer.line.verdict == "supported" for offer in offers)


@register.simple_tag
def suggestions_for(forms: Iterable[RemarkForm]) -> list[dict[str, Any]]:
    """For each fact of the line, the model's wordings and the box of “Say it like this” that one would fill."""
    form = next((form for form in forms if isinstance(form, Reword)), None)
    if not form or form.obstacle or not form.subject.run.options.model:
        return []
    return [
        {
            "form": form,
            "box": box,
            "rest": _rest(form, box),
            "fact": fact,
            "suggested": suggested(form.subject.run, fact),
        }
        for fact, box in zip(form.facts(form.inputs), form.boxes, strict=True)
    ]


def _rest(form: RemarkForm, box: str) -> list[tuple[str, object]]:
    """What the form's other fields would send if left alone."""
    initials = ((field.name, field.initial) for field in form if field.name != box and field.initial)
    return [(name, one) for name, value in initials for one in (value if isinstance(value, list | tuple) else [value])]


@register.inclusion_tag("review/offers.html", takes_context=True)
def summary_offers(context: template.Context) -> dict[str, Any]:
    run, report = context["run"], context["report"]
    subject = Subject(run, report, "summary", "", UnsentReview(run, person(context["request"])))
    likeness = likeness_named(available_likeness(report.options.likeness))
    return {
        "run": run,
        "resume": report.resume,
        "is_operator": context["is_operator"],
        "offers": offer_summaries(for_job(run.revision.inputs, subject.reading), report, likeness),
        "scopes": EditSummary(subject).scopes,
        "could_say_more": any(ask.answer == "likely" for ask in report.asks),
    }


@register.simple_tag
def questions_about(subject: Subject) -> list[str]:
    return [weak.question for weak in weaknesses(subject.run, subject.report) if weak.line.id == subject.id]
