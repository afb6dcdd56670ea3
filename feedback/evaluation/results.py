"""Saving the outcome of a final test, and the verdicts of the evaluations that it bears on."""

from django.db.models import F

from feedback.evaluation.judging.verdict import Judgement, explain
from feedback.evaluation.scenarios import locked_suite
from feedback.models import Evaluation, Look, Proposal
from hermes_resume.queue.models import Task

_EFFECTS: dict[str, dict[str, object]] = {
    Look.Outcome.CONFIRMED: {"verdict": "improved"},
    Look.Outcome.UNCONFIRMED: {"unconfirmed": True},
    Look.Outcome.INCOMPLETE: {"verdict": "incomplete"},
}


def save_verdict(evaluation: Evaluation) -> None:
    """Save the evaluation, taking any final test into account. Only tuning has its verdict explained."""
    judgement = Judgement.model_validate_json(evaluation.development_json)
    if evaluation.proposal.kind == Proposal.Kind.TUNING:
        if look := look_for(evaluation):
            if look.outcome == Look.Outcome.BLOCKED:
                judgement = judgement.model_copy(update={"blocked": True})
            elif judgement.promising:
                judgement = judgement.model_copy(update=_EFFECTS.get(look.outcome, {}))
        evaluation.sentence = explain(judgement)
        evaluation.blocked, evaluation.unconfirmed = judgement.blocked, judgement.unconfirmed
    evaluation.verdict = judgement.verdict
    evaluation.save()


def set_outcome(look: Look, outcome: Look.Outcome) -> None:
    """Also updates every waiting proposal that makes the same change. The caller holds the suite's lock."""
    look.outcome = outcome
    look.save(update_fields=["outcome"])
    alike = Evaluation.objects.filter(proposal__candidate=look.candidate, contest=look.contest)
    for evaluation in alike.filter(proposal__status=Proposal.Status.PENDING).exclude(development_json=""):
        save_verdict(evaluation)


def end_look(look: Look, outcome: Look.Outcome, cost: float = 0) -> None:
    """If two workers ran it, the first verdict stands."""
    with locked_suite(look.candidate):
        this = Look.objects.filter(pk=look.pk)
        this.update(cost=F("cost") + cost)
        if this.filter(outcome__in=[Look.Outcome.WAITING, Look.Outcome.INCOMPLETE]).exists():
            set_outcome(look, outcome)


def end_lost_looks() -> None:
    """Mark final tests whose task was given up as incomplete, so that they can be retried without another look."""
    for look in Look.objects.filter(outcome=Look.Outcome.WAITING):
        if not Task.objects.filter(subject=str(look.pk), finished_at=None).exists():
            end_look(look, Look.Outcome.INCOMPLETE)


def look_for(evaluation: Evaluation) -> Look | None:
    """The latest final test of the same change. One that included a job which prompted this proposal doesn't count."""
    proposal = evaluation.proposal
    looks = list(proposal.candidate.looks.filter(contest=evaluation.contest).order_by("-created_at"))
    prompting = prompting_scenarios(proposal) if looks else set()
    return next((look for look in looks if prompting.isdisjoint(look.expectations)), None)


def prompting_scenarios(proposal: Proposal) -> set[str]:
    """The ids of the scenarios that the proposal was drafted from.

    They are matched by fingerprint, since a remark's posting may have become a scenario only later.
    """
    fingerprints = [
        *proposal.feedback.values_list("run__posting__fingerprint", flat=True),
        *proposal.feedback.values_list("pushed_resume__posting__fingerprint", flat=True),
        *proposal.evidence.values_list("run__posting__fingerprint", flat=True),
    ]
    behind = proposal.candidate.scenarios.filter(fingerprint__in=fingerprints).values_list("pk", flat=True)
    return {*proposal.prompted_by, *map(str, behind)}
