"""What an evaluation comes to, once any final test of the same content is taken into account."""

from feedback.judging.verdict import Judgement, explain
from feedback.models import Evaluation, Look, Proposal

_EFFECTS: dict[str, dict[str, object]] = {
    Look.Outcome.CONFIRMED: {"verdict": "improved"},
    Look.Outcome.UNCONFIRMED: {"unconfirmed": True},
    Look.Outcome.INCOMPLETE: {"verdict": "incomplete"},
}


def conclude(evaluation: Evaluation) -> None:
    """Saves it. Truth and repairs aren't judged by the tuning rule, so their sentence stays the bare counts."""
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


def look_for(evaluation: Evaluation) -> Look | None:
    """The latest final test of this very change, unless it counted a scenario that prompted this proposal."""
    proposal = evaluation.proposal
    looks = list(proposal.candidate.looks.filter(contest=evaluation.contest).order_by("-created_at"))
    prompting = prompting_scenarios(proposal) if looks else set()
    return next((look for look in looks if prompting.isdisjoint(look.expectations)), None)


def prompting_scenarios(proposal: Proposal) -> set[str]:
    """By fingerprint, since a remark's posting may have become a scenario only later, or by an import."""
    fingerprints = [
        *proposal.feedback.values_list("run__posting__fingerprint", flat=True),
        *proposal.feedback.values_list("pushed_resume__posting__fingerprint", flat=True),
        *proposal.evidence.values_list("run__posting__fingerprint", flat=True),
    ]
    behind = proposal.candidate.scenarios.filter(fingerprint__in=fingerprints).values_list("pk", flat=True)
    return {*proposal.prompted_by, *map(str, behind)}
