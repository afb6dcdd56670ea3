"""The review queue and a candidate's jobs. Both are read in the order of one of `JobPosting`'s indexes."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet

from hermes_resume.jobs.models import BEST_FIT, NEWEST, JobPosting, Pile, Review, Shelf
from hermes_resume.language.words import fold
from hermes_resume.runs.models import Run, SignOff
from hermes_resume.runs.out_of_date import out_of_date_runs
from pool.models import Candidate

ORDERS = {"newest": NEWEST, "oldest": ("created_at", "id"), "fit": BEST_FIT}
NOT_APPLIED = "none"
# In place of a shelf: the active jobs, and the archived ones that were applied for.
TRACKED = "tracked"


def job_rows() -> QuerySet[JobPosting]:
    """Runs are fetched apart. With a join, SQLite reads all of each candidate's queue to sort out the first page."""
    runs = Prefetch("latest_run", Run.objects.defer("report_json"))
    return JobPosting.objects.defer("value_json").prefetch_related(runs)


def review_queue(reviewer: User, candidate_ids: Iterable[UUID], pile: Pile) -> QuerySet[JobPosting]:
    """The jobs that still need someone's word and don't have this person's, best fit first."""
    own = SignOff.objects.filter(posting=OuterRef("pk"), reviewer=reviewer, outcome=F("posting__latest_run__outcome"))
    return job_rows().filter(~Exists(own), candidate__in=candidate_ids, pile=pile).order_by(*BEST_FIT)


def next_in_queue(reviewer: User, candidate_ids: Iterable[UUID], run: Run) -> JobPosting | None:
    """The job below this run's, so that passing over one doesn't lead back to it; after the last, the first."""
    pile = Pile.SKIPPED if run.status == Run.Status.SKIPPED else Pile.RESUMES
    job, score = run.posting, run.score or 0
    others = review_queue(reviewer, candidate_ids, pile).exclude(pk=job.pk)
    older = Q(created_at__lt=job.created_at) | Q(id__lt=job.pk)
    tied = others.filter(older, score=score, created_at__lte=job.created_at)
    return tied.first() or others.filter(score__lt=score).first() or others.first()


def find_jobs(
    candidate: Candidate,
    *,
    search: str = "",
    status: str = "",
    review: str = "",
    stage: str = "",
    shelf: str = "",
    order: str = "",
) -> QuerySet[JobPosting]:
    """An empty value filters nothing. Every word of `search` must be in the company, the title or the place."""
    jobs = job_rows().filter(candidate=candidate)
    if shelf == TRACKED:
        jobs = jobs.exclude(shelf=Shelf.ARCHIVED, stage="")
    else:
        jobs = jobs.filter(shelf=shelf or Shelf.ACTIVE)
    if status:
        jobs = jobs.filter(status=status)
    if review:
        jobs = jobs.filter(review=review)
    if review == Review.WAITING:
        # As in the queue, a job that was applied for needs no review.
        jobs = jobs.filter(stage="")
    if stage:
        jobs = jobs.filter(stage="" if stage == NOT_APPLIED else stage)
    if review == Review.WAITING or stage == NOT_APPLIED:
        # An old text has handed its application and its place in the queue to the newer one.
        jobs = jobs.exclude(replaced_by__isnull=False)
    jobs = searched(jobs, search)
    if review == Review.FIT_TO_SEND:
        unsent = jobs.exclude(sent_run=F("latest_run")).values_list("latest_run", flat=True)
        jobs = jobs.exclude(latest_run__in=out_of_date_runs(unsent))
    return jobs.order_by(*ORDERS[order or "newest"])


def searched(jobs: QuerySet[JobPosting], search: str) -> QuerySet[JobPosting]:
    for word in fold(search).split():
        jobs = jobs.filter(search_text__contains=word)
    return jobs
