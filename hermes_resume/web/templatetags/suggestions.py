from collections.abc import Iterable
from typing import Any

from django import template

from feedback.reviewing.wording import Offer
from hermes_resume.web.remarks.base import RemarkForm
from hermes_resume.web.remarks.lines import Reword
from hermes_resume.web.suggesting import suggested

register = template.Library()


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
