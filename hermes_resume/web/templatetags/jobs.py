from typing import Any

from django import template
from django.contrib.auth.models import User
from django.http import HttpRequest

from hermes_resume.jobs.models import Stage, Step
from hermes_resume.jobs.status import SignOffs, tally
from hermes_resume.runs.models import Run, SignOff
from hermes_resume.runs.out_of_date import why_out_of_date
from hermes_resume.web.jobs.forms import ApplicationForm, StepForm, removed_step_key

register = template.Library()
register.filter(tally)
register.filter(why_out_of_date)


@register.filter
def own_sign_off(counted: SignOffs, user: User) -> SignOff | None:
    return next((sign_off for sign_off in counted.sign_offs if sign_off.reviewer_id == user.pk), None)


@register.filter
def steps(run: Run) -> list[Step]:
    return sorted(run.posting.steps.all(), key=lambda step: (step.stage != Stage.APPLIED, step.on, step.created_at))


@register.filter
def next_step_form(run: Run) -> StepForm | ApplicationForm:
    return StepForm() if run.posting.stage else ApplicationForm(None, run)


@register.simple_tag
def take_removed_step(request: HttpRequest, run: Run) -> Any:
    return request.session.pop(removed_step_key(run.id), None)
