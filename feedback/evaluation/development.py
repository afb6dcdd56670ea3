"""Testing a proposal against the current revision on the development scenarios, in the background."""

import hashlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, prefetch_related_objects
from django.db.models.functions import Coalesce
from django.utils import timezone

from feedback.evaluation import scenarios
from feedback.evaluation.judging.compare import Case, compare
from feedback.evaluation.judging.trial import Trial
from feedback.evaluation.judging.verdict import judge_development, summary
from feedback.evaluation.replies import StoredReplies
from feedback.evaluation.results import end_lost_looks, save_verdict
from feedback.models import ChampionTrial, Evaluation, Proposal, StoredCase, StoredScenario
from hermes_resume.engine import ENGINE_VERSION
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.engine.values.model import ModelSettings
from hermes_resume.queue.models import Task
from hermes_resume.queue.tasks import queue_task
from hermes_resume.queue.work import Call, name_of, named_task
from pool.edits import apply
from pool.errors import ConflictError, UserError
from pool.models import Candidate, Revision
from pool.revisions import current_revision

# Each review changes the scenarios, so proposals are tested again only once the reviews have paused this long.
QUIET_TIME = timedelta(seconds=30)
_STOPPED = "It stopped before the end. The server's log has the details."


def queue_evaluation(proposal: Proposal) -> None:
    if proposal.why_closed:
        raise ConflictError(proposal.why_closed)
    # If the queued one turns out stale, the worker queues the next.
    if not is_queued(proposal):
        _queue(proposal)


def is_queued(proposal: Proposal) -> bool:
    return _unfinished_tasks().filter(subject=str(proposal.pk)).exists()


def is_stale(evaluation: Evaluation, *, whatever_the_suite: bool = False) -> bool:
    """Whether anything that it depends on has changed. This is worked out each time, so no writer has to mark it."""
    if evaluation.proposal.status != Proposal.Status.PENDING:
        return False
    now = _pinned(evaluation.proposal)
    if whatever_the_suite:
        now.suite_version = evaluation.suite_version
    return _pins_differ(evaluation, now)


def sentences_of(candidate: Candidate, proposals: Sequence[Proposal]) -> dict[UUID, str]:
    """Each proposal's test result as a sentence, in a fixed number of queries."""
    prefetch_related_objects(proposals, "evaluations")
    revision_id, version = current_revision(candidate).pk, scenarios.suite_of(candidate).version
    sentences = {}
    for proposal in proposals:
        last = proposal.latest_evaluation
        if proposal.status != Proposal.Status.PENDING:
            sentences[proposal.pk] = last.sentence if last else ""
        elif last and last.finished_at and not _pins_differ(last, _evaluation_of(proposal, revision_id, version)):
            sentences[proposal.pk] = last.sentence
        else:
            sentences[proposal.pk] = "Being tested on past jobs."
    return sentences


def queue_stale_evaluations(now: datetime) -> None:
    """The worker calls this every few seconds."""
    end_lost_looks()
    newest = Revision.objects.filter(candidate=OuterRef("candidate")).order_by("-number").values("pk")[:1]
    pending = Proposal.objects.filter(status=Proposal.Status.PENDING).annotate(
        newest=Subquery(newest),
        suite_version=Coalesce(F("candidate__suite__version"), 0),
        changed_at=F("candidate__suite__changed_at"),
    )
    # Read first: a task that ends between the two queries has by then finished its evaluation.
    queued = set(_unfinished_tasks().values_list("subject", flat=True))
    for proposal in pending.defer("edits_json").prefetch_related("evaluations"):
        if str(proposal.pk) in queued:
            continue
        last = proposal.latest_evaluation
        wanted = _evaluation_of(proposal, proposal.newest, proposal.suite_version)
        if last and not _pins_differ(last, wanted):
            if last.status == Evaluation.Status.RUNNING:
                _give_up(last, _STOPPED)
            continue
        busy = proposal.changed_at and now - proposal.changed_at < QUIET_TIME
        if not (busy and last and last.revision_id == proposal.newest):
            _queue(proposal)


@named_task("evaluate")
def evaluate(proposal_id: str, call: Call) -> Evaluation | None:
    proposal = Proposal.objects.exclude(status=Proposal.Status.REJECTED).filter(pk=proposal_id).first()
    if proposal is None:
        return None
    with scenarios.locked_suite(proposal.candidate):
        evaluation, last = _pinned(proposal), proposal.latest_evaluation
        if last and last.status == Evaluation.Status.COMPLETE and not _pins_differ(last, evaluation):
            return last
        counted = list(scenarios.development(proposal.candidate))
        own = list(_own_scenarios(proposal))
        suite_size = len(counted) + scenarios.holdout(proposal.candidate).count()
        evaluation.total = len({*counted, *own})
        evaluation.save()
    try:
        cases = _cases(evaluation, list(dict.fromkeys([*counted, *own])), call)
        # A final test saves its result under the same lock, so whichever ends second sees the other.
        with scenarios.locked_suite(proposal.candidate):
            _finish(evaluation, cases, set(counted), set(own), suite_size)
    except UserError as error:
        _give_up(evaluation, str(error))
    except Exception:
        _give_up(evaluation, _STOPPED)
        raise
    return evaluation


@named_task("evaluate_with_model", shares_replies=True)
def evaluate_with_model(proposal_id: str, call: Call) -> None:
    """Tasks that use a model run one at a time. This one has its own name so that the others needn't wait."""
    evaluate(proposal_id, call)


def _queue(proposal: Proposal) -> None:
    queue_task(evaluate_with_model if _model_for(proposal) else evaluate, proposal.candidate, proposal.pk)


def _model_for(proposal: Proposal) -> ModelSettings | None:
    """Only tuning is decided by its score, so only tuning is worth paying a model for."""
    return configured_model() if proposal.kind == Proposal.Kind.TUNING else None


def _key(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()


def _unfinished_tasks() -> QuerySet[Task]:
    return Task.objects.filter(name__in=[name_of(evaluate), name_of(evaluate_with_model)], finished_at=None)


def _pinned(proposal: Proposal) -> Evaluation:
    """The evaluation that it needs now. An approved proposal is compared with the revision that it replaced."""
    replaced = proposal.revision.parent if proposal.revision else None
    champion = replaced or current_revision(proposal.candidate)
    return _evaluation_of(proposal, champion.pk, scenarios.suite_of(proposal.candidate).version)


def _evaluation_of(proposal: Proposal, revision_id: UUID, suite_version: int) -> Evaluation:
    model = _model_for(proposal)
    return Evaluation(
        proposal=proposal,
        revision_id=revision_id,
        suite_version=suite_version,
        engine_version=ENGINE_VERSION,
        model_json=model.model_dump_json() if model else "",
    )


def _pins_differ(one: Evaluation, other: Evaluation) -> bool:
    pins = ("revision_id", "suite_version", "engine_version", "model_json")
    return any(getattr(one, pin) != getattr(other, pin) for pin in pins)


def _own_scenarios(proposal: Proposal) -> QuerySet[StoredScenario]:
    """The jobs that a repair was asked for on. It is tested on these even if they are in the holdout."""
    jobs = proposal.feedback.values("run__posting") if proposal.kind == Proposal.Kind.REPAIR else []
    return StoredScenario.objects.active().filter(job__in=jobs)


def _cases(evaluation: Evaluation, tested: Sequence[StoredScenario], call: Call) -> dict[StoredScenario, Case]:
    """Run the scenarios, reusing the results of earlier evaluations where nothing has changed."""
    champion = evaluation.revision.inputs
    challenger = apply(evaluation.proposal.edits, champion)
    setting = _key(champion.model_dump_json(), evaluation.engine_version, evaluation.model_json)
    evaluation.contest = _key(setting, challenger.model_dump_json())

    earlier = StoredCase.objects.filter(
        evaluation__contest=evaluation.contest, evaluation__proposal=evaluation.proposal
    )
    answered = {(case.scenario_id, case.expect): case.value for case in earlier if not case.value.error}
    cases = {stored: answered[key] for stored in tested if (key := (stored.pk, stored.expect)) in answered}
    keys = {stored: _key(setting, stored.expect.model_dump_json()) for stored in tested if stored not in cases}
    kept = ChampionTrial.objects.filter(scenario__candidate=evaluation.proposal.candidate_id, setting=setting)
    expected = {stored.pk: key for stored, key in keys.items()}
    known = {trial.scenario_id: trial.value for trial in kept if expected.get(trial.scenario_id) == trial.digest}

    def progress(done: int, total: int) -> None:
        if done % max(1, total // 20) == 0:
            Evaluation.objects.filter(pk=evaluation.pk).update(done=len(cases) + done)

    fresh = compare(
        champion,
        challenger,
        [stored.value for stored in keys],
        call=call,
        champion_trials=known.values(),
        model=evaluation.model,
        replies=StoredReplies(evaluation.proposal.candidate),
        progress=progress,
    )
    ran = dict(zip(keys, fresh, strict=True))
    new_trials = {stored: case.before for stored, case in ran.items() if stored.pk not in known}
    evaluation.cost = sum(trial.cost for trial in (*new_trials.values(), *(case.after for case in fresh)))
    _keep_champion_trials(evaluation, setting, keys, new_trials)
    return cases | ran


@transaction.atomic
def _keep_champion_trials(
    evaluation: Evaluation, setting: str, keys: dict[StoredScenario, str], trials: dict[StoredScenario, Trial]
) -> None:
    candidate = evaluation.proposal.candidate
    ChampionTrial.objects.filter(scenario__candidate=candidate).exclude(
        Q(revision=evaluation.revision) | Q(revision=current_revision(candidate))
    ).delete()
    rows = (
        ChampionTrial(
            scenario=stored,
            revision=evaluation.revision,
            setting=setting,
            digest=keys[stored],
            value_json=trial.model_dump_json(),
        )
        for stored, trial in trials.items()
        if not trial.error
    )
    ChampionTrial.objects.bulk_create(rows, ignore_conflicts=True)


def _finish(
    evaluation: Evaluation,
    cases: dict[StoredScenario, Case],
    counted: set[StoredScenario],
    own: set[StoredScenario],
    suite_size: int,
) -> None:
    # A later evaluation of the same proposal may have overtaken this one, and removed it.
    if not Evaluation.objects.filter(pk=evaluation.pk).exists():
        return
    development = [case for stored, case in cases.items() if stored in counted]
    judgement = judge_development(development, suite_size)
    errors = [case.error for case in cases.values() if case.error]
    evaluation.status = Evaluation.Status.INCOMPLETE if errors else Evaluation.Status.COMPLETE
    evaluation.error = errors[0] if errors else ""
    evaluation.development_json, evaluation.sentence = judgement.model_dump_json(), summary(judgement)
    evaluation.mean_gain, evaluation.better, evaluation.worse = judgement.mean_gain, judgement.better, judgement.worse
    if own and not any(cases[stored].error for stored in own):
        evaluation.fixes_own_case = all(_is_fixed(evaluation.proposal, stored, cases[stored]) for stored in own)
    evaluation.done, evaluation.finished_at = evaluation.total, timezone.now()
    replaced = evaluation.proposal.evaluations.filter(created_at__lt=evaluation.created_at)
    # It may have reused what they paid for, so it takes over their cost.
    evaluation.cost += sum(replaced.values_list("cost", flat=True))
    replaced.delete()
    save_verdict(evaluation)
    in_order = sorted(cases, key=lambda stored: _checklist_order(cases[stored], stored in own))
    StoredCase.objects.bulk_create(
        StoredCase(
            evaluation=evaluation,
            scenario=stored,
            expect_json=stored.expect.model_dump_json(),
            value_json=cases[stored].model_dump_json(),
            own=stored in own,
            counted=stored in counted,
            worse=stored in counted and (cases[stored].gain or 0) < 0,
            position=position,
        )
        for position, stored in enumerate(in_order)
    )


def _is_fixed(proposal: Proposal, scenario: StoredScenario, case: Case) -> bool:
    """Whether the proposal changes this job's result, and meets all that its own remarks asked for."""
    statements = scenario.statements.filter(proposal=proposal)
    asked = {fact for statement in statements for fact in (*statement.shows, *statement.omits)}
    unmet = {check.fact for check in case.after.unmet}
    return case.changed and case.after.decision == scenario.decision and not asked & unmet


def _checklist_order(case: Case, own: bool) -> tuple[float, ...]:
    """Errors, then losses from the largest, then gains from the largest, then other changes, then the rest."""
    gain = case.gain or 0
    return (not case.error, not case.changed, gain >= 0, -abs(gain), not own)


def _give_up(evaluation: Evaluation, error: str) -> None:
    ended = {
        "status": Evaluation.Status.INCOMPLETE,
        "verdict": "incomplete",
        "error": error,
        "sentence": "It couldn't be tested.",
        "finished_at": timezone.now(),
    }
    Evaluation.objects.filter(pk=evaluation.pk, finished_at=None).update(**ended)
    evaluation.proposal.evaluations.filter(created_at__lt=evaluation.created_at, development_json="").delete()
    for field, value in ended.items():
        setattr(evaluation, field, value)
