"""The recovery benchmark's reviewer and operator, who act through the same functions as the pages."""

from collections.abc import Callable, Iterator, Sequence

from feedback.evaluation.development import evaluate
from feedback.evaluation.final_test import ask_for_final_test, can_ask, run_final_test
from feedback.evaluation.judging.scenario import Scenario
from feedback.models import Proposal
from feedback.proposals.deciding import approve, is_proven, reject
from feedback.proposals.inbox import pending_proposals
from feedback.reviews.remarks import give_feedback
from feedback.sweep.sweeping import sweep
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.jobs.details import DuplicatePostingError
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.queue.work import Call
from hermes_resume.runs.finishing import finish
from pool.models import Candidate

MOST_APPROVALS = 10
OPERATOR = "Scripted operator"
REASON = "It helps more of the reviewed jobs than it harms."


def review(candidate: Candidate, scenarios: Sequence[Scenario], reading_of: Callable[[Posting], Reading]) -> None:
    """Says what each decision should have been, and never which edit would make it so. No PDF is rendered."""
    for scenario in scenarios:
        try:
            run = submit_posting(candidate, scenario.posting, today=scenario.as_of)
        except DuplicatePostingError:
            continue
        finish(run, preview(run.revision.inputs, scenario.posting, run.options, reading_of(scenario.posting)))
        run.refresh_from_db()
        comment = f"The right decision is to {scenario.expect.decision}."
        give_feedback(run, author="Scripted reviewer", comment=comment, expect=scenario.expect)


def operate(candidate: Candidate, call: Call) -> Iterator[str]:
    """Sweeps and decides until nothing new is proposed. Yields a sentence for each decision."""
    approvals = 0
    while approvals < MOST_APPROVALS:
        yield from sweep(candidate, call).problems
        waiting = list(pending_proposals(candidate))
        if not waiting:
            return
        for proposal in waiting:
            is_good = approvals < MOST_APPROVALS and _is_good(proposal, call)
            if is_good:
                approve(proposal, author=OPERATOR, reason=REASON if proposal.kind == Proposal.Kind.TUNING else "")
            else:
                reject(proposal, author=OPERATOR)
            approvals += is_good
            tested = proposal.evaluations.first()
            kind = f"unproven {proposal.kind}" if proposal.unproven else proposal.kind
            yield f"{proposal.status.capitalize()} ({kind}): {proposal.summary} {tested and tested.sentence}"


def _is_good(proposal: Proposal, call: Call) -> bool:
    """Tuning must pass the final test, or help more jobs than it harms. Nothing may lower the development score."""
    evaluation = evaluate(str(proposal.pk), call)
    if evaluation is None or evaluation.mean_gain is None:
        return False
    if proposal.kind != Proposal.Kind.TUNING:
        return evaluation.mean_gain >= 0
    proposal = Proposal.objects.get(pk=proposal.pk)
    if can_ask(proposal):
        run_final_test(str(ask_for_final_test(proposal, author=OPERATOR).pk), call)
    helps = evaluation.mean_gain > 0 and evaluation.better > evaluation.worse
    return helps or is_proven(Proposal.objects.get(pk=proposal.pk))
