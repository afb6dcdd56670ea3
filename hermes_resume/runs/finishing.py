"""The only writes to a run's row after it is queued. Each does nothing to a run that has finished."""

import hashlib
import logging
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from hermes_resume.engine.pipeline import failed_report
from hermes_resume.engine.values.coverage import coverage
from hermes_resume.engine.values.report import Report
from hermes_resume.jobs.models import JobPosting
from hermes_resume.jobs.status import changing
from hermes_resume.runs.asking import stored_calls
from hermes_resume.runs.awaited import announce_end
from hermes_resume.runs.models import REASON_LENGTH, ResumePdf, Run
from hermes_resume.runs.printed import record_printed

# What a sign-off is about. Runs of one job that have the same outcome share their sign-offs.
_NOTES_ON_LINES: Any = {"__all__": {"roles": {"__all__": {"lines": {"__all__": {"facts", "answers", "why", "needs"}}}}}}
_UNPRINTED: Any = {"summary_facts": True, "sections": {"__all__": {"entries": _NOTES_ON_LINES}}}


def outcome_of(report: Report) -> str:
    """A digest of all that a resume prints, or of why a job was skipped. A failure has none."""
    if report.resume:
        content = report.resume.model_dump_json(exclude=_UNPRINTED)
    elif report.status == "skipped" and report.screening:
        content = repr([(reason.rule, reason.quote) for reason in report.screening.reasons])
    else:
        return ""
    return hashlib.sha256(f"{report.status}\n{content}".encode()).hexdigest()


logger = logging.getLogger(__name__)


@transaction.atomic
def mark_running(run: Run) -> None:
    # Of the job's copied columns, only the status changes. Its row is locked before the run's, as `changing` does.
    JobPosting.objects.filter(latest_run=run, status=Run.Status.QUEUED).update(status=Run.Status.RUNNING)
    Run.objects.unfinished().filter(pk=run.pk).update(status=Run.Status.RUNNING)


def finish(run: Run, report: Report, pdf: bytes | None = None) -> bool:
    """Return False if the run had finished already, in which case its first outcome stands."""
    result = {
        "status": report.status,
        "report_json": report.model_dump_json(),
        "score": report.screening.score if report.screening else None,
        "coverage": coverage(report.requirements, report.resume) if report.resume else None,
        "reason": Truncator(_reason(report)).chars(REASON_LENGTH),
        "outcome": outcome_of(report),
    }
    with changing(run.posting_id) as posting:
        changed = Run.objects.unfinished().filter(pk=run.pk).update(finished_at=timezone.now(), **result)
        if changed and pdf is not None:
            ResumePdf.objects.create(run=run, content=pdf)
            posting.is_used = True
        if changed:
            record_printed(run, report)
    if changed:
        announce_end()
        level = logging.WARNING if report.status == "failed" else logging.INFO
        logger.log(level, "A run ended as %s.", report.status, extra={"run_id": run.pk})
    return bool(changed)


def fail(run: Run, cause: str) -> bool:
    report = failed_report(run.pinned_posting, run.options, cause, stored_calls(run))
    return finish(run, report.model_copy(update={"engine_version": run.engine_version}))


def _reason(report: Report) -> str:
    if report.status == "skipped":
        return report.skip_reason
    if report.status == "held":
        return next((result.detail or result.check for result in report.gate if not result.passed), "")
    return report.error
