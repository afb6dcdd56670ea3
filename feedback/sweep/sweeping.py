"""One sweep: measure, follow up, and let each proposer draft. It never changes the inputs."""

import logging
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from importlib.util import find_spec

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from feedback.afterwards.following import follow_up
from feedback.models import Sweep
from feedback.sweep.metrics import metrics_between
from feedback.sweep.offers import offer
from feedback.sweep.proposers.free_text import from_free_text
from feedback.sweep.proposers.interface import Doubt, Idea, Proposer, Study
from feedback.sweep.proposers.limits import within_limits
from feedback.sweep.proposers.rules import from_repeats
from feedback.sweep.proposers.search import search_settings
from feedback.sweep.questions import ask_operator
from feedback.sweep.studies import model_for, study_of
from hermes_resume.background.calling import Call
from pool.errors import UserError
from pool.models import Candidate
from pool.revisions import current_revision

PERIOD = timedelta(days=30)

logger = logging.getLogger(__name__)


def _tune_writing(study: Study) -> Iterator[Idea]:
    """Off until a budget is set, since it spends money."""
    try:
        budget = float(os.environ.get("HERMES_TUNING_BUDGET", "").strip() or 0)
    except ValueError:
        budget = math.nan
    if not 0 <= budget < math.inf:
        raise UserError("HERMES_TUNING_BUDGET must be an amount such as 0.50, in the currency of the model's prices.")
    if not budget:
        return
    if not find_spec("gepa"):
        raise UserError("HERMES_TUNING_BUDGET is set, but GEPA is missing. Install hermes-resume[gepa].")
    from feedback.sweep.proposers.writing import tune_writing

    yield from tune_writing(study, budget)


PROPOSERS: dict[str, Proposer] = {
    "rules": from_repeats,
    "search": search_settings,
    "model": from_free_text,
    "gepa": _tune_writing,
}


def sweep(candidate: Candidate, call: Call) -> Sweep:
    record = Sweep.objects.create(candidate=candidate, revision=current_revision(candidate))
    with _noting_failure(record, "Checking earlier edits"):
        follow_up(candidate, call)
    with _noting_failure(record, "Reading the feedback"):
        study = study_of(record.revision, call)
        record.repeats = [repeat.in_words(study.inputs) for repeat in study.repeats]
        for name, proposer in PROPOSERS.items():
            with _noting_failure(record, f"The {name} proposer"):
                drafts = [within_limits(draft) for draft in proposer(replace(study, model=model_for(record, name)))]
                offer(record, name, [draft for draft in drafts if isinstance(draft, Idea)])
                ask_operator(record, name, [draft for draft in drafts if isinstance(draft, Doubt)])
    record.finished_at = now = timezone.now()
    record.metrics = metrics_between(candidate, now - PERIOD, now).model_dump(mode="json")
    record.save()
    return record


def sweep_task(candidate_id: str, call: Call) -> None:
    sweep(Candidate.objects.get(pk=candidate_id), call)


@contextmanager
def _noting_failure(record: Sweep, part: str) -> Iterator[None]:
    """One part that fails costs the others nothing."""
    try:
        yield
    except (OperationalError, InterfaceError):
        raise
    except UserError as error:
        record.problems.append(f"{part} failed. {error}")
    except Exception as fault:
        logger.exception("%s failed in sweep %s", part, record.pk)
        record.problems.append(f"{part} stopped with {type(fault).__name__}. The log has the details.")
