"""The later runs that a revision changed."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from feedback.history.comparison import changed_parts, text_of
from feedback.history.replay import keys_changed, replay
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import Run
from pool.changes import Change
from pool.models import Revision

_FEW_RUNS = 500


class Effect(NamedTuple):
    run: Run
    changes: list[Change]


def jobs_run_since(revision: Revision) -> QuerySet[JobPosting]:
    """Newest first."""
    later = revision.candidate.revisions.filter(number__gte=revision.number)
    runs = list(Run.objects.filter(revision__in=later).values_list("pk", flat=True)[:_FEW_RUNS])
    # With few runs it is quickest to look their jobs up. With many, the newest jobs soon fill a page.
    if len(runs) < _FEW_RUNS:
        jobs = JobPosting.objects.filter(latest_run__in=runs)
    else:
        jobs = revision.candidate.postings.filter(latest_run__revision__number__gte=revision.number)
    return jobs.defer("value_json").order_by("-created_at", "-pk")


def effects_of(revision: Revision, jobs: Sequence[JobPosting]) -> list[Effect]:
    """For each job, its first run since the revision, if the revision made a difference that shows in it."""
    parent = revision.parent
    if parent is None:
        return []
    later = Run.objects.filter(posting__in=jobs, revision__number__gte=revision.number, finished_at__isnull=False)
    oldest_last = later.exclude(status=Run.Status.FAILED).order_by("-created_at")
    firsts = dict(oldest_last.values_list("posting_id", "pk"))
    runs = Run.objects.filter(pk__in=firsts.values()).select_related("posting", "revision")
    runs = runs.defer("revision__inputs_json", "revision__edits_json").order_by("-created_at")
    return [Effect(run, changes) for run in runs if (changes := _changes(run, parent, revision))]


def _changes(run: Run, parent: Revision, revision: Revision) -> list[Change]:
    options = run.options
    keys = keys_changed(run, parent, revision, as_of=options.as_of)
    if not keys:
        return []
    before, after, own = (
        replay(run, on, as_of=options.as_of, force=options.force) for on in (parent, revision, run.revision)
    )
    # A revision between this one and the run's may have taken the change back.
    return [
        change
        for key, change in changed_parts(before, after).items()
        if key in keys and text_of(own, key) != text_of(before, key)
    ]
