"""Which resumes and letters say something that has been taken back since.

It is worked out when it is asked for and never stored, so a run stays as it finished, an edit costs the same however
many resumes there are, and a revert makes them current again.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.core.cache import cache
from django.db.models import OuterRef, Subquery

from hermes_resume.engine.gate.withdrawn import Latest, withdrawn_from_letter, withdrawn_from_resume
from hermes_resume.jobs.models import JobPosting
from hermes_resume.runs.models import CoverLetter, Run, WordingRuling
from hermes_resume.runs.wording import Wording
from pool.models import Candidate, Revision
from pool.revisions import current_revision

_WITH_A_RESUME = (Run.Status.READY, Run.Status.HELD)
_REPORTS_AT_ONCE = 200


def why_out_of_date(run: Run) -> tuple[str, ...]:
    """Empty for a resume that is current, and for the one that was sent, which is a record of what went out."""
    if run.status not in _WITH_A_RESUME or run.was_sent or run.report is None:
        return ()
    return withdrawn_from_resume(run.report, run.revision.inputs, _latest_for(run))


def why_letter_is_out_of_date(stored: CoverLetter) -> tuple[str, ...]:
    """Nothing records that a letter was sent, so it is checked even if its resume was."""
    run = stored.run
    return withdrawn_from_letter(stored.value, run.report, run.revision.inputs, _latest_for(run)) if run.report else ()


def out_of_date_among(jobs: Iterable[JobPosting]) -> set[UUID]:
    """Of these jobs' newest runs, the ids of those that are out of date."""
    return out_of_date_runs([job.latest_run_id for job in jobs if job.latest_run_id])


def out_of_date_runs(run_ids: Iterable[UUID]) -> set[UUID]:
    """For a list, in a few queries however long it is. A report is read once for each state of its candidate."""
    rows = Run.objects.filter(pk__in=run_ids, status__in=_WITH_A_RESUME)
    owners = dict(rows.filter(sent_for=None).values_list("pk", "posting__candidate"))
    if not owners:
        return set()
    states = _states(set(owners.values()))
    found = cache.get_many([key for key, _ in states.values()])
    known: dict[UUID, dict[UUID, bool]] = {owner: found.get(key, {}) for owner, (key, _) in states.items()}
    if unread := [run_id for run_id, owner in owners.items() if run_id not in known[owner]]:
        runs = Run.objects.filter(pk__in=unread)
        pinned = Revision.objects.filter(pk__in=runs.values("revision")).select_related("candidate").defer("edits_json")
        then = {revision.pk: revision.inputs for revision in pinned}
        for run in runs.iterator(_REPORTS_AT_ONCE):
            owner = owners[run.pk]
            reasons = run.report and withdrawn_from_resume(run.report, then[run.revision_id], states[owner][1])
            known[owner][run.pk] = bool(reasons)
        cache.set_many({key: known[owner] for owner, (key, _) in states.items()})
    return {run_id for run_id, owner in owners.items() if known[owner][run_id]}


def _latest_for(run: Run) -> Latest:
    candidate = run.posting.candidate
    return Latest(current_revision(candidate).inputs, _decided([candidate.pk])[candidate.pk])


def _decided(candidate_ids: Collection[UUID]) -> defaultdict[UUID, dict[Wording, bool]]:
    decided: defaultdict[UUID, dict[Wording, bool]] = defaultdict(dict)
    rulings = WordingRuling.objects.filter(candidate__in=candidate_ids).order_by("pk")
    for owner, subject, text, accepted in rulings.values_list("candidate", "subject", "text", "accepted"):
        decided[owner][subject, text] = accepted
    return decided


def _states(candidate_ids: Collection[UUID]) -> dict[UUID, tuple[str, Latest]]:
    """By candidate, what has been decided by now, after a cache key that changes whenever that does."""
    newest = Revision.objects.filter(candidate=OuterRef("pk")).order_by("-number").values("pk")[:1]
    current = Candidate.objects.filter(pk__in=candidate_ids).annotate(newest=Subquery(newest)).values("newest")
    decided, states = _decided(candidate_ids), {}
    for revision in Revision.objects.filter(pk__in=current).select_related("candidate").defer("edits_json"):
        # Most edits on a resume's page are lessons, and what was worked out before one still holds.
        now = Latest(revision.inputs.without_lessons(), decided[revision.candidate_id])
        digest = hashlib.sha256(f"{now.inputs.model_dump_json()}{sorted(now.wordings.items())}".encode()).hexdigest()
        states[revision.candidate_id] = f"out-of-date:{revision.candidate_id}:{digest}", now
    return states
