"""Queueing a run is writing its row. A worker finds it there, so nothing is lost when none is running."""

from datetime import date

from django.db import IntegrityError, transaction

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.values.posting import Posting
from hermes_resume.runs.fingerprint import fingerprint
from hermes_resume.runs.models import JobPosting, Run
from pool.errors import ConflictError
from pool.models import Candidate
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


@transaction.atomic
def rerun(job_posting: JobPosting, *, today: date, force: bool = False) -> Run:
    """Queue a run on the candidate's current revision. `force` makes a resume even if screening says skip."""
    job_posting.latest_run = Run.objects.create(
        posting=job_posting,
        revision=current_revision(job_posting.candidate),
        as_of=today,
        force=force,
        engine_version=ENGINE_VERSION,
    )
    job_posting.save(update_fields=["latest_run"])
    return job_posting.latest_run
