"""What became of a job: the application, with the very PDF that was sent, and each step after it."""

from datetime import date, timedelta

from hermes_resume.jobs.models import JobPosting, Shelf, Stage, Step
from hermes_resume.jobs.status import changing
from hermes_resume.runs.models import Run
from pool.errors import ConflictError, UserError


def mark_applied(posting: JobPosting, sent: Run | None, *, on: date, today: date, author: str, note: str = "") -> Step:
    """`sent` is None for an application made with no resume from here."""
    _check_date(Stage.APPLIED, on, today)
    with changing(posting.pk) as job:
        if job.replaced_by_id:
            raise ConflictError("The employer has changed this posting. Mark its newer text as applied for.")
        if job.stage:
            raise ConflictError("This job is already marked as applied for. Correct that step instead.")
        _fix_sent(job, sent)
        return job.steps.create(stage=Stage.APPLIED, on=on, note=note, author=author)


def add_step(posting: JobPosting, stage: str, *, on: date, today: date, author: str, note: str = "") -> Step:
    _check_later_stage(stage)
    _check_date(stage, on, today)
    with changing(posting.pk) as job:
        if not job.stage:
            raise ConflictError("Mark this job as applied for first.")
        _check_follows_application(job, on)
        return job.steps.create(stage=stage, on=on, note=note, author=author)


def correct_application(step: Step, sent: Run | None, *, on: date, today: date, note: str) -> None:
    _check_date(Stage.APPLIED, on, today)
    with changing(step.posting_id) as job:
        if earlier := job.steps.exclude(pk=step.pk).filter(on__lt=on).order_by("on").first():
            raise UserError(
                f"The application can't come after the step “{earlier.get_stage_display()}”, on {_day(earlier.on)}. "
                "Check the date, or correct that step first."
            )
        _rewrite(step, stage=Stage.APPLIED, on=on, note=note)
        _fix_sent(job, sent)


def correct_step(step: Step, stage: str, *, on: date, today: date, note: str) -> None:
    _check_later_stage(step.stage)
    _check_later_stage(stage)
    _check_date(stage, on, today)
    with changing(step.posting_id) as job:
        _check_follows_application(job, on)
        _rewrite(step, stage=stage, on=on, note=note)


def remove_step(step: Step) -> None:
    with changing(step.posting_id) as job:
        removed, _ = job.steps.filter(pk=step.pk).delete()
        if removed and step.stage == Stage.APPLIED:
            if job.steps.exists():
                raise UserError("Later steps follow from this application. Remove them first.")
            job.sent_run = None


def shelve(posting: JobPosting, shelf: Shelf) -> None:
    """Archiving takes a job out of the queue and the list, and deletes nothing."""
    with changing(posting.pk) as job:
        job.shelf = shelf


def _fix_sent(job: JobPosting, sent: Run | None) -> None:
    if sent and sent.posting_id not in job.text_ids():
        raise UserError("That resume was made for another job.")
    if sent and sent.status != Run.Status.READY:
        raise UserError(f"A {sent.status} run has no resume to send.")
    job.sent_run = sent


def _rewrite(step: Step, *, stage: str, on: date, note: str) -> None:
    if not Step.objects.filter(pk=step.pk).update(stage=stage, on=on, note=note):
        raise ConflictError("Someone has removed this step.")


def _check_later_stage(stage: str) -> None:
    if stage not in (Stage.INTERVIEW, Stage.OFFER, Stage.REJECTED):
        raise UserError("A step after the application is an interview, an offer or a rejection.")


def _check_follows_application(job: JobPosting, on: date) -> None:
    if application := job.steps.filter(stage=Stage.APPLIED, on__gt=on).first():
        raise UserError(
            f"That is before the application, on {_day(application.on)}. "
            "Check the date, or correct the application's first."
        )


def _day(on: date) -> str:
    return f"{on.day} {on:%b %Y}"


def _check_date(stage: str, on: date, today: date) -> None:
    # The person's own time zone may be a day ahead of the server's.
    if stage != Stage.INTERVIEW and on > today + timedelta(days=1):
        raise UserError("That date is still to come. Only an interview can be noted ahead of time.")
