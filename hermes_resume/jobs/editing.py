"""Correcting a job's title, company, location and link, and deleting a job."""

from collections.abc import Mapping
from datetime import date

from django.db import transaction
from pydantic import TypeAdapter

from hermes_resume.engine.values.posting import Label
from hermes_resume.jobs.details import DuplicatePostingError, details_of, is_web_address
from hermes_resume.jobs.models import JobPosting
from hermes_resume.jobs.status import changing
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun
from pool.errors import ConflictError, UserError

_LABELS = TypeAdapter(dict[str, Label])


def shown_details(job: JobPosting) -> dict[str, str]:
    """By the posting's field."""
    return {"title": job.title, "company_name": job.company_name, "location": job.location, "source_url": job.link}


def checked(typed: Mapping[str, str]) -> dict[str, str]:
    labels = _LABELS.validate_python(typed)
    if labels.get("source_url") and not is_web_address(labels["source_url"]):
        raise UserError("Give a link that starts with https:// or http://.")
    return labels


@transaction.atomic
def correct_job(job: JobPosting, typed: Mapping[str, str], *, today: date) -> Run | None:
    """Return the new run. There is none if nothing changed, and a waiting job goes on waiting."""
    with changing(job.pk) as locked:
        _refuse_an_old_text(locked)
        shown = shown_details(locked)
        corrections = locked.corrections | {name: text for name, text in checked(typed).items() if text != shown[name]}
        if corrections == locked.corrections:
            return None
        details = details_of(locked.arrived.corrected(corrections))
        twins = locked.candidate.postings.filter(read_fingerprint=details["read_fingerprint"], replaced_by=None)
        if details["read_fingerprint"] != locked.read_fingerprint and (twin := twins.first()):
            raise DuplicatePostingError(twin)
        JobPosting.objects.filter(pk=job.pk).update(corrections=corrections, **details)
        locked.refresh_from_db()
    run = rerun(locked, today=today, force=locked.latest_run.options.force) if locked.latest_run else None
    job.refresh_from_db()
    return run


@transaction.atomic
def delete_job(job: JobPosting) -> None:
    """Its earlier texts, runs and tracking go with it. What was learned from it stays."""
    _refuse_an_old_text(job)
    texts = JobPosting.objects.filter(pk__in=job.text_ids())
    # Locked first, so that no run is queued or finished between finding its rows and deleting them.
    list(texts.select_for_update().values_list("pk"))
    texts.delete()


def _refuse_an_old_text(job: JobPosting) -> None:
    if job.replaced_by_id:
        raise ConflictError("The employer has changed this posting. Use its newer text.")
