"""Help with writing on a run's page: a summary and a headline on offer, and the questions that weak lines raise."""

from typing import Any

from django import template

from hermes_resume.engine.select.lessons import for_job
from hermes_resume.engine.write.summary import offer_summaries
from hermes_resume.language.likeness import available_likeness, likeness_named
from hermes_resume.web.access import person
from hermes_resume.web.desk import weaknesses
from hermes_resume.web.remarks.base import Subject
from hermes_resume.web.remarks.editing import EditSummary
from hermes_resume.web.tray import Tray

register = template.Library()


@register.inclusion_tag("review/offers.html", takes_context=True)
def summary_offers(context: template.Context) -> dict[str, Any]:
    run, report = context["run"], context["report"]
    subject = Subject(run, report, "summary", "", Tray(run, person(context["request"])))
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
