"""What a run's page shows: the resume, as it is or as it would become, and what stands beside it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any
from uuid import UUID

from django.urls import reverse
from django.utils.safestring import mark_safe

from feedback.models import Feedback
from feedback.reviews.previews import preview_run
from feedback.reviews.remarks import Remark, awaiting_an_edit, inputs_after
from feedback.reviews.wording import offers, undecided
from hermes_resume.engine.advice.weak_lines import Weakness, weak_lines
from hermes_resume.engine.render.markup import resume_html
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Resume
from hermes_resume.engine.values.wording import SUMMARY
from hermes_resume.in_progress.reviews import UnsentReview
from hermes_resume.language.likeness import available_likeness, likeness_named
from hermes_resume.runs.models import Run
from hermes_resume.web.access import Request, person
from hermes_resume.web.forms import RatingForm
from hermes_resume.web.pages import with_query
from hermes_resume.web.review.marks import MARK_WORDS, marked_asks, marked_posting
from pool.errors import UserError

_WORDING_HEADINGS = {
    "accepted": "Accepted",
    "rejected": "Rejected",
    "missing": "Not in the model's reply, so unchanged",
}


def subject_url(run: Run, kind: str, subject_id: str = "", *, answering: Feedback | None = None, form: str = "") -> str:
    path = reverse("subject", args=[run.id, kind])
    return with_query(path, id=subject_id, open=form, answering=answering and answering.pk)


def remark_being_answered(request: Request, run: Run) -> Feedback | None:
    """The link may be old, so a remark that has been answered since is no error."""
    try:
        remark_id = UUID(request.GET.get("answering", ""))
    except ValueError:
        return None
    return awaiting_an_edit(run).filter(pk=remark_id).first() if request.is_operator else None


def resume_context(
    review: UnsentReview, report: Report, remarks: Sequence[Remark], answering: Feedback | None
) -> dict[str, Any]:
    """The resume as `remarks` would leave it. Raises UserError if they can't all be made."""
    run, preview = review.run, None
    if any(remark.edits for remark in remarks):
        preview = preview_run(run, report, inputs_after(remarks, review.revision.inputs))
    resume = (preview and preview.report.resume) or report.resume
    # A preview's lines may read otherwise, so the run's weak ones aren't marked on it.
    marks = (
        _pending_marks(run, report) | preview.marks
        if preview
        else _weak_marks(run, report) | _pending_marks(run, report)
    )
    return {
        "run": run,
        "report": report,
        "preview": preview,
        "resume_html": _linked_resume(run, report, resume, marks, answering) if resume else "",
    }


def review_context(request: Request, run: Run, report: Report) -> dict[str, Any]:
    """The parts of the page that change as remarks are gathered and sent."""
    answering = remark_being_answered(request, run)
    review = UnsentReview(run, person(request))
    drafts = list(review.drafts())
    try:
        shown = resume_context(review, report, review.remarks() if drafts else [], answering)
    except UserError as error:
        shown = resume_context(review, report, [], answering) | {"review_error": str(error)}
    return shown | {
        "answering": answering,
        "drafts": drafts,
        "stale_drafts": review.stale.items() if drafts else (),
        "remarks": list(run.feedback.select_related("proposal__revision").order_by("created_at")),
    }


def run_page_context(request: Request, run: Run, report: Report) -> dict[str, Any]:
    marked = marked_asks(run, report)
    counts = Counter(item.mark for item in marked)
    cited = report.resume.summary_facts if report.resume else ()
    ties = {f"ask:{item.id}": item.ties for item in marked}
    offered = offers(run) if run.posting.latest_run_id == run.pk else []
    waiting = [offer for offer in offered if offer.line.status == "pending"]
    return review_context(request, run, report) | {
        "asks": marked,
        "tally": [(mark, words, counts[mark]) for mark, words in MARK_WORDS.items() if counts[mark]],
        "ties": ties | {"summary:": _lines_citing(report, {citation.id for citation in cited})},
        "passages": marked_posting(run.posting.value.job_description, report, marked),
        "undecided": waiting,
        "any_rejected": any(offer.is_rejected for offer in waiting),
        "decided": [offer for offer in offered if offer.line.status != "pending"],
        "refused": [line for line in report.rewordings if line.status == "refused"],
        "other_wordings": {
            heading: [line for line in report.rewordings if line.status == status]
            for status, heading in _WORDING_HEADINGS.items()
        },
        "weak_lines": weaknesses(run, report),
        "rating_form": RatingForm(),
    }


def weaknesses(run: Run, report: Report) -> list[Weakness]:
    return weak_lines(run.revision.inputs, report, likeness_named(available_likeness(report.options.likeness)))


def _weak_marks(run: Run, report: Report) -> dict[tuple[str, str], str]:
    by_line = groupby(weaknesses(run, report), lambda weak: weak.line.id)
    return {("line", line): f"could say more: {'; '.join(weak.label for weak in found)}" for line, found in by_line}


def _lines_citing(report: Report, fact_ids: set[str]) -> tuple[str, ...]:
    return tuple(f"line:{line.id}" for line in report.lines if any(cited.id in fact_ids for cited in line.facts))


def _pending_marks(run: Run, report: Report) -> dict[tuple[str, str], str]:
    pending = {rewording.id for rewording in undecided(run)}
    parts = [("line", line.id) for line in report.lines if any(cited.id in pending for cited in line.facts)]
    if SUMMARY in pending:
        parts.append(("summary", ""))
    return dict.fromkeys(parts, "model's wording, not yet accepted")


def _linked_resume(
    run: Run, report: Report, resume: Resume, marks: dict[tuple[str, str], str], answering: Feedback | None
) -> str:
    known = {line.id for line in report.lines} | {other.line.id for other in report.runners_up}

    def href(kind: str, subject_id: str) -> str:
        # A line that only a preview has is no part of the run, so nothing can be said about it yet.
        if kind == "line" and subject_id not in known:
            return "#unsent-review"
        return subject_url(run, kind, subject_id, answering=answering)

    # The theme's template escapes every value.
    return mark_safe(resume_html(resume, href, marks))
