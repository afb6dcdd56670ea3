"""Queueing a run is writing its row. A worker finds it there, so nothing is lost when none is running."""

from datetime import date

from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.jobs.models import JobPosting
from hermes_resume.jobs.status import changing
from hermes_resume.language.likeness import available_likeness
from hermes_resume.runs.models import Run
from hermes_resume.runs.wording import decisions_to_pin
from pool.models import Revision
from pool.revisions import current_revision


def rerun(job_posting: JobPosting, *, today: date, force: bool = False, without_model: bool = False) -> Run:
    """Queue a run on the candidate's current revision. `force` makes a resume even if screening says skip."""
    options = RunOptions(as_of=today, force=force, model=None if without_model else configured_model())
    return queue_run(job_posting, current_revision(job_posting.candidate), options)


def queue_run(job_posting: JobPosting, revision: Revision, options: RunOptions) -> Run:
    """The decisions on wording that stand now are pinned, in place of any that `options` has."""
    likeness = available_likeness(options.likeness)
    with changing(job_posting.pk) as locked:
        wording = decisions_to_pin(job_posting, revision) if options.model else ()
        run = Run.objects.create(
            posting=job_posting,
            revision=revision,
            options_json=options.model_copy(update={"wording": wording, "likeness": likeness}).model_dump_json(),
            corrections=locked.corrections,
            engine_version=ENGINE_VERSION,
        )
        locked.latest_run = job_posting.latest_run = run
    return run
