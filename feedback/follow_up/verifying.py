"""Whether an approved change helped, judged on postings that arrived after it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.judging.compare import compare
from feedback.evaluation.judging.scenario import Expectation, Scenario
from feedback.evaluation.replies import StoredReplies
from feedback.evaluation.scenarios import development
from feedback.follow_up import cases
from feedback.follow_up.cases import Observation
from feedback.follow_up.reverting import propose_revert
from feedback.models import Evaluation, Proposal, StoredScenario, Verification
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.engine.values.model import ModelSettings
from hermes_resume.jobs.models import JobPosting
from hermes_resume.queue.work import Call
from hermes_resume.runs.models import Run
from pool.edits import StaleEditError, apply, invert
from pool.errors import UserError
from pool.models import Candidate, Revision, undone_revisions
from pool.revisions import current_revision, explain_stale, locked_revision
from pool.schema.inputs import Inputs

NEW_POSTINGS = 20
# With fewer reviewed jobs than this, only harm is reported.
MIN_REVIEWED = 10

Outcome = Verification.Outcome


def unsettled(candidate: Candidate) -> QuerySet[Revision]:
    """The approved changes whose check is still open. Reverts aren't checked, or two could undo each other for ever."""
    applied = candidate.revisions.filter(proposal__isnull=False, reverts=None)
    in_force = applied.exclude(number__in=list(undone_revisions(candidate.pk)))
    return in_force.exclude(verification__settled=True).defer("inputs_json").order_by("number")


def postings_since(revision: Revision) -> QuerySet[JobPosting]:
    """The first postings that arrived after the revision and have run."""
    ran = (Run.Status.READY, Run.Status.HELD, Run.Status.SKIPPED)
    arrived = JobPosting.objects.filter(candidate=revision.candidate_id, created_at__gt=revision.created_at)
    return arrived.filter(status__in=ran).order_by("created_at")[:NEW_POSTINGS]


def expected_gain(revision: Revision) -> float | None:
    complete = Evaluation.objects.filter(proposal__revision=revision, status=Evaluation.Status.COMPLETE)
    return complete.order_by("-created_at").values_list("mean_gain", flat=True).first()


class FollowUp(NamedTuple):
    outcome: str
    label: str
    summary: str
    expected: float | None
    observed: float | None = None
    settled: bool = False
    cases: tuple[Observation, ...] = ()
    revert_proposal: Proposal | None = None


def follow_up_of(revision: Revision) -> FollowUp | None:
    """None for a revision that isn't followed up: a direct edit, an import or a revert."""
    if revision.reverts_id or not Proposal.objects.filter(revision=revision).exists():
        return None
    is_undone = revision.undone_by is not None
    if found := Verification.objects.filter(revision=revision).select_related("revert_proposal").first():
        return FollowUp(
            outcome=found.outcome,
            label=found.get_outcome_display(),
            summary=found.summary,
            expected=found.expected,
            observed=found.observed,
            settled=found.settled or is_undone,
            cases=tuple(cases.observations_in(found.cases)),
            revert_proposal=found.revert_proposal,
        )
    if is_undone:
        outcome, why = Outcome.NOT_MEASURED, "It was undone before it could be checked."
        return FollowUp(outcome.value, outcome.label, why, expected_gain(revision), settled=True)
    ran = postings_since(revision).count()
    waiting = f"It is checked when {NEW_POSTINGS} new postings have run: {ran} so far."
    summary = (
        waiting if ran < NEW_POSTINGS else f"{NEW_POSTINGS} new postings have run, so it is checked within the hour."
    )
    return FollowUp("waiting", "Not measured yet", summary, expected_gain(revision))


def verify(revision: Revision, call: Call, budget: Budget) -> None:
    if postings_since(revision).count() < NEW_POSTINGS:
        return
    since = {"created_at__gt": revision.created_at, "job__created_at__gt": revision.created_at}
    reviewed = list(development(revision.candidate).filter(**since).select_related("job")[:NEW_POSTINGS])
    model = configured_model()
    fingerprint = cases.fingerprint(reviewed, model)
    up_to_date = (fingerprint, cases.for_today(fingerprint, budget))
    if Verification.objects.filter(revision=revision, fingerprint__in=up_to_date).exists():
        return
    verification = Verification(
        revision=revision,
        measured_on=current_revision(revision.candidate),
        expected=expected_gain(revision),
        fingerprint=fingerprint,
        outcome=Outcome.NOT_MEASURED,
        settled=False,
        checked_at=timezone.now(),
    )
    try:
        without = apply(invert(revision.edits), verification.measured_on.inputs)
    except UserError as error:
        _give_up(verification, error)
    else:
        _measure(verification, without, reviewed, model, call, budget)
        _save(verification)


def _give_up(verification: Verification, error: UserError) -> None:
    """Close the check, because later edits changed the same values. Any earlier measurement is kept."""
    revision = verification.revision
    if not Verification.objects.filter(revision=revision, observed__isnull=False).update(settled=True):
        why = explain_stale(error, revision.candidate) if isinstance(error, StaleEditError) else str(error)
        verification.outcome, verification.settled = Outcome.NOT_COMPARABLE, True
        verification.summary = f"Later edits overlap this one, so its absence can't be worked out. {why}"
        _save(verification)


def _measure(
    verification: Verification,
    without: Inputs,
    reviewed: list[StoredScenario],
    model: ModelSettings | None,
    call: Call,
    budget: Budget,
) -> None:
    current = verification.measured_on.inputs
    if _apart_from_model_rules(without) != _apart_from_model_rules(current):
        model = None
    elif model is None:
        verification.summary = "It changes only what a model writes, and no model is set."
        return
    elif len(reviewed) < MIN_REVIEWED:
        verification.summary = _too_few(len(reviewed))
        return

    scored = {scenario.job_id for scenario in reviewed}
    # A model costs money, so it is run only on reviewed jobs, and only once.
    others = [] if model else [job for job in postings_since(verification.revision) if job.pk not in scored]
    scenarios = [*(scenario.value for scenario in reviewed), *map(_unreviewed, others)]
    replies = StoredReplies(verification.revision.candidate, budget)
    compared = compare(without, current, scenarios, call=call, model=model, replies=replies, render=False)
    if why := cases.why_unfinished(compared):
        verification.summary = why
        verification.fingerprint = cases.for_today(verification.fingerprint, budget) if model else ""
        return
    sources: list[StoredScenario | JobPosting] = [*reviewed, *others]
    _set_outcome(verification, [cases.observe(case, source) for case, source in zip(compared, sources, strict=True)])
    verification.settled |= model is not None


def _apart_from_model_rules(inputs: Inputs) -> Inputs:
    about_facts = tuple(lesson for lesson in inputs.policy.lessons if not lesson.is_about_style)
    return inputs.model_copy(update={"policy": inputs.policy.model_copy(update={"lessons": about_facts})})


def _unreviewed(job: JobPosting) -> Scenario:
    """A job with no review, as a scenario. Its expectation is a placeholder, and `observe` drops the score."""
    day = timezone.localdate(job.created_at)
    return Scenario(id=str(job.pk), posting=job.value, expect=Expectation(decision="pass"), as_of=day)


def _set_outcome(verification: Verification, seen: Sequence[Observation]) -> None:
    scored, harmed = len(cases.gains_in(seen)), cases.did_harm(seen)
    verification.cases = cases.stored(seen)
    verification.settled = harmed or scored >= NEW_POSTINGS
    if harmed or scored >= MIN_REVIEWED:
        unharmed = Outcome.HELPED if cases.did_good(seen) else Outcome.UNCLEAR
        verification.outcome = Outcome.HARMED if harmed else unharmed
        verification.observed = cases.mean_gain(seen)
        opening = f"Since then, on {cases.tally(seen)}."
    else:
        opening = _too_few(scored)
    verification.summary = f"{opening} {_unscored([one for one in seen if one.gain is None])}".strip()


def _too_few(reviewed: int) -> str:
    return f"It takes {MIN_REVIEWED} reviewed new jobs that aren't held back for final tests, and it has {reviewed}."


def _unscored(seen: Sequence[Observation]) -> str:
    if not seen:
        return ""
    decisions = sum(one.decision_changed for one in seen)
    resumes = sum(one.resume_changed and not one.decision_changed for one in seen)
    changes = f"the decision on {decisions or 'none'} and the resume on {resumes or 'none'}"
    return f"Of {len(seen)} with no right answer to go by, it changed {changes}."


@transaction.atomic
def _save(verification: Verification) -> None:
    # A sweep and the schedule can get here together.
    current = locked_revision(verification.revision.candidate)
    if Verification.objects.filter(revision=verification.revision, settled=True).exists():
        return
    if verification.outcome == Outcome.HARMED:
        propose_revert(verification, current)
    verification.save()
