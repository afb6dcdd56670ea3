"""A candidate's complete resume, made by the worker when someone asks for it."""

from django.db.models import QuerySet
from django.utils import timezone

from hermes_resume.engine.complete import complete_resume
from hermes_resume.queue.tasks import latest_task, queue_task
from hermes_resume.queue.work import Call, named_task
from hermes_resume.runs.models import CompleteResume
from pool.models import Candidate
from pool.revisions import current_revision


def current_complete(candidate: Candidate) -> QuerySet[CompleteResume]:
    """One from before an edit may say what has been taken back, and yesterday's may show a lapsed licence."""
    return CompleteResume.objects.filter(revision=current_revision(candidate), as_of=timezone.localdate())


def request_complete(candidate: Candidate) -> None:
    if not current_complete(candidate).exists():
        queue_task(write_complete_resume, candidate, candidate.pk)


def complete_progress(candidate: Candidate) -> tuple[bool, str]:
    """Whether one is being made, and why the last try failed."""
    task = latest_task(write_complete_resume, candidate.pk)
    return (task.finished_at is None, task.error) if task else (False, "")


@named_task("complete_resume")
def write_complete_resume(candidate_id: str, call: Call) -> None:
    if candidate := Candidate.objects.filter(pk=candidate_id).first():
        revision, today = current_revision(candidate), timezone.localdate()
        made = call(complete_resume, revision.inputs, today)
        fields = {"revision": revision, "as_of": today, **made._asdict()}
        CompleteResume.objects.update_or_create(candidate=candidate, defaults=fields)
