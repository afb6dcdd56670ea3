"""A reviewer's word on a run. Each person has one, which their next replaces."""

from django.contrib.auth.models import User
from django.utils import timezone

from hermes_resume.jobs.models import JobPosting
from hermes_resume.jobs.status import changing
from hermes_resume.runs.models import Run, SignOff, SignOffChoice
from hermes_resume.runs.out_of_date import why_out_of_date
from pool.errors import ConflictError, UserError


def accept(run: Run, reviewer: User) -> SignOff:
    if run.status == Run.Status.HELD:
        raise UserError("A held resume can't be accepted. Fix what holds it, then rerun the job.")
    _require_resume(run)
    if reasons := why_out_of_date(run):
        raise ConflictError(f"This resume is out of date, so it can't be accepted. {reasons[0]}")
    return _sign(run, reviewer, SignOffChoice.ACCEPTED)


def send_back(run: Run, reviewer: User, reason: str = "") -> SignOff:
    _require_resume(run)
    return _sign(run, reviewer, SignOffChoice.SENT_BACK, reason)


def agree_with_skip(run: Run, reviewer: User) -> SignOff:
    if run.status != Run.Status.SKIPPED:
        raise UserError("This job wasn't skipped.")
    return _sign(run, reviewer, SignOffChoice.AGREED)


def withdraw(run: Run, reviewer: User) -> None:
    with changing(run.posting_id) as posting:
        _require_latest(run, posting)
        posting.sign_offs.filter(outcome=run.outcome, reviewer=reviewer).delete()


def _sign(run: Run, reviewer: User, verdict: SignOffChoice, reason: str = "") -> SignOff:
    said = {"run": run, "author": reviewer.username, "verdict": verdict, "reason": reason, "signed_at": timezone.now()}
    with changing(run.posting_id) as posting:
        _require_latest(run, posting)
        return posting.sign_offs.update_or_create(outcome=run.outcome, reviewer=reviewer, defaults=said)[0]


def _require_resume(run: Run) -> None:
    if run.status not in (Run.Status.READY, Run.Status.HELD):
        raise UserError(f"A {run.status} run has no resume to review.")


def _require_latest(run: Run, posting: JobPosting) -> None:
    if posting.latest_run_id != run.id:
        raise ConflictError("This job has been rerun since you opened it. Reload the page and review its newest run.")
