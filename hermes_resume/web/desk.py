"""What a run's page shows beside the resume."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.safestring import mark_safe

from feedback.comparison import compare_reports
from feedback.wording import undecided
from hermes_resume.engine.read.passages import read_passages
from hermes_resume.engine.render import resume_html
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Resume
from hermes_resume.runs.models import Run
from hermes_resume.web.forms.rating import RatingForm
from pool.revisions import current_revision

_WORDING_HEADINGS = {
    "accepted": "Accepted",
    "rejected": "Rejected",
    "missing": "Not in the model's reply, so unchanged",
}


@dataclass(frozen=True)
class MarkedRequirement:
    requirement: Requirement
    # "shown", "left-out" or "gap"
    mark: str
    lines: tuple[str, ...]


def subject_url(run: Run, kind: str, subject_id: str = "") -> str:
    return reverse("subject", args=[run.id, kind]) + (f"?{urlencode({'id': subject_id})}" if subject_id else "")


def sheet(run: Run, resume: Resume) -> str:
    # The theme's template escapes every value.
    return mark_safe(resume_html(resume, lambda kind, subject_id: subject_url(run, kind, subject_id)))


def marked_requirements(report: Report) -> list[MarkedRequirement]:
    marked = []
    for wanted in report.requirements:
        lines = tuple(line.id for line in report.lines if wanted.label in line.answers)
        # One that no fact proves, such as a certificate or a listed skill, shows in its own section.
        shown = lines or (report.resume and wanted.standing == "provable" and not wanted.facts)
        mark = "gap" if wanted.standing == "gap" else "shown" if shown else "left-out"
        marked.append(MarkedRequirement(wanted, mark, lines))
    return marked


def desk_context(run: Run, report: Report) -> dict[str, Any]:
    earlier = run.posting.runs.filter(created_at__lt=run.created_at, finished_at__isnull=False)
    previous = earlier.select_related("revision").order_by("-created_at").first()
    marked = marked_requirements(report)
    return {
        "run": run,
        "report": report,
        "sheet": sheet(run, report.resume) if report.resume else "",
        "requirements": {
            heading: [item for item in marked if item.requirement.priority == priority]
            for priority, heading in (("required", "Required"), ("preferred", "Preferred"), ("mentioned", "Mentioned"))
        },
        "passages": read_passages(run.posting.value.job_description),
        "previous": previous,
        "changes": compare_reports(previous.report, report) if previous and previous.report else (),
        "current_revision": current_revision(run.posting.candidate).number,
        "remarks": run.feedback.select_related("proposal").order_by("created_at"),
        "undecided": undecided(run),
        "refused": [line for line in report.rewordings if line.status == "refused"],
        "other_wordings": {
            heading: [line for line in report.rewordings if line.status == status]
            for status, heading in _WORDING_HEADINGS.items()
        },
        "rating_form": RatingForm(),
    }
