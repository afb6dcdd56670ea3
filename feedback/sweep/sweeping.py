"""Running, queueing and scheduling sweeps. A sweep never changes the set-up."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from importlib.util import find_spec
from uuid import UUID, uuid4

from django.utils import timezone

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.replies import replies_since
from feedback.follow_up.schedule import follow_up
from feedback.models import Sweep
from feedback.sweep.metrics import metrics_between
from feedback.sweep.offers import offer
from feedback.sweep.proposers.free_text import from_free_text
from feedback.sweep.proposers.interface import DraftQuestion, Idea, Proposer, Study, within_limits
from feedback.sweep.proposers.rules import from_repeats
from feedback.sweep.proposers.search import search_settings
from feedback.sweep.questions import ask_operator
from feedback.sweep.studies import model_for, study_of
from hermes_resume.queue.models import Schedule, Task
from hermes_resume.queue.outages import is_outage
from hermes_resume.queue.tasks import latest_task, queue_task, schedule_of, set_schedule, task_under_way
from hermes_resume.queue.work import Call, named_task
from pool.errors import UserError
from pool.models import Candidate
from pool.revisions import current_revision

PERIOD = timedelta(days=30)
# The longest time between scheduled sweeps.
MOST_HOURS = 24 * 31

logger = logging.getLogger(__name__)


def _tune_writing(study: Study) -> Iterator[Idea]:
    """Off until a budget is set, since it spends money."""
    if not Budget().limit or not study.model:
        return
    if not find_spec("gepa"):
        raise UserError("HERMES_TUNING_BUDGET is set, but GEPA is missing. Install hermes-resume[gepa].")
    from feedback.sweep.proposers.writing import tune_writing

    yield from tune_writing(study, study.model)


PROPOSERS: dict[str, Proposer] = {
    "rules": from_repeats,
    "search": search_settings,
    "model": from_free_text,
    "gepa": _tune_writing,
}


def sweep(candidate: Candidate, call: Call, sweep_id: UUID | None = None) -> Sweep:
    """Follow up earlier changes, let each proposer draft, and measure. The id of an unfinished sweep resumes it."""
    record, _ = candidate.sweeps.get_or_create(
        pk=sweep_id or uuid4(), defaults={"revision": current_revision(candidate)}
    )
    if record.finished_at:
        return record
    tuning_calls = [stored.value for stored in record.calls.filter(proposer="gepa")]
    budget = Budget(paid=[*replies_since(candidate, record.started_at), *tuning_calls])
    with _noting_failure(record, "Checking earlier edits"):
        follow_up(candidate, call, budget)
    with _noting_failure(record, "Reading the feedback"):
        study = study_of(record.revision, call)
        record.repeats = [repeat.in_words(study.inputs) for repeat in study.repeats]
        for name, proposer in PROPOSERS.items():
            with _noting_failure(record, f"The {name} proposer"):
                model = model_for(record, name, budget)
                drafts = [within_limits(draft) for draft in proposer(replace(study, model=model))]
                offer(record, name, [draft for draft in drafts if isinstance(draft, Idea)])
                ask_operator(record, name, [draft for draft in drafts if isinstance(draft, DraftQuestion)])
    record.finished_at = now = timezone.now()
    record.metrics = metrics_between(candidate, now - PERIOD, now).model_dump(mode="json")
    record.save()
    return record


@named_task("sweep", shares_replies=True)
def sweep_task(candidate_id: str, call: Call) -> None:
    """The sweep takes its task's id, so that a task which is run again after a crash makes no second one."""
    task = task_under_way(sweep_task, candidate_id)
    sweep(Candidate.objects.get(pk=candidate_id), call, task.pk if task else None)


def queue_sweep(candidate: Candidate) -> Task:
    return queue_task(sweep_task, candidate, candidate.pk)


def last_sweep_task(candidate: Candidate) -> Task | None:
    return latest_task(sweep_task, candidate.pk)


def sweep_schedule(candidate: Candidate) -> Schedule | None:
    return schedule_of(sweep_task, candidate.pk)


def schedule_sweeps(candidate: Candidate, *, hours: int, paused: bool, now: datetime) -> Schedule:
    every = timedelta(hours=hours)
    return set_schedule(sweep_task, candidate, candidate.pk, every=every, next_at=None if paused else now + every)


@contextmanager
def _noting_failure(record: Sweep, part: str) -> Iterator[None]:
    """Record a part's failure on the sweep, and let the other parts go on."""
    try:
        yield
    except UserError as error:
        record.problems.append(f"{part} failed. {error}")
    except Exception as fault:
        if is_outage(fault):
            raise
        logger.exception("%s failed in sweep %s", part, record.pk)
        record.problems.append(f"{part} stopped with {type(fault).__name__}. The log has the details.")
