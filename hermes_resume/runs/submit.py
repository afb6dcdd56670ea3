"""Queueing a run is writing its row. A worker finds it there, so nothing is lost when none is running."""

from datetime import date

from django.db import IntegrityError, transaction

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.endpoint import configured_model
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.runs.fingerprint import fingerprint
from hermes_resume.runs.models import JobPosting, Run
from hermes_resume.runs.standing import changing
from pool.errors import ConflictError
from pool.models import Candidate, Revision
from pool.revisions import current_revision


class DuplicatePostingError(ConflictError):
    def __init__(self, posting: JobPosting) -> None:
        super().__init__(f"This posting already exists, as {posting.id}.")
        self.posting = posting


def submit_posting(candidate: Candidate, posting: Posting, *, today: date) -> Run:
    digest = fingerprint(posting)
    try:
        with transaction.atomic():
            job_posting = JobPosting.objects.create(
                candidate=candidate,
                value_json=posting.model_dump_json(),
                fingerprint=digest,
                title=posting.title,
                company_name=posting.company_name,
            )
            return rerun(job_posting, today=today)
    except IntegrityError:
        if first := JobPosting.objects.filter(candidate=candidate, fingerprint=digest).first():
            raise DuplicatePostingError(first) from None
        raise


def rerun(job_posting: JobPosting, *, today: date, force: bool = False, without_model: bool = False) -> Run:
    """Queue a run on the candidate's current revision. `force` makes a resume even if screening says skip."""
    last = job_posting.latest_run
    options = RunOptions(
        as_of=today,
        force=force,
        model=None if without_model else configured_model(),
        # Nobody is asked twice about the same words for the same job.
        wording=last.options.wording if last else (),
    )
    return queue_run(job_posting, current_revision(job_posting.candidate), options)


def queue_run(job_posting: JobPosting, revision: Revision, options: RunOptions) -> Run:
    with changing(job_posting.pk) as locked:
        run = Run.objects.create(
            posting=job_posting,
            revision=revision,
            options_json=options.model_dump_json(),
            engine_version=ENGINE_VERSION,
        )
        locked.latest_run = job_posting.latest_run = run
    return run
