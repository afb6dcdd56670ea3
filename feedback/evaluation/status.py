"""Where a proposal's testing stands, for its page and for the API."""

from dataclasses import dataclass

from feedback.evaluation import final_test
from feedback.evaluation.development import is_queued, is_stale
from feedback.evaluation.results import look_for
from feedback.evaluation.scenarios import LOOKS, suite_of
from feedback.models import Evaluation, Look, Proposal


@dataclass(frozen=True)
class EvaluationStatus:
    evaluation: Evaluation | None
    stale: bool
    queued: bool
    look: Look | None
    can_ask_for_final_test: bool
    # Set only for a promising change that can't take it yet.
    why_no_final_test: str
    looks_left: int

    @property
    def status(self) -> str:
        if self.evaluation is None:
            return "queued"
        if self.stale:
            return "stale"
        return "queued" if self.queued and self.evaluation.status == "incomplete" else self.evaluation.status

    @property
    def has_result(self) -> bool:
        return self.status in ("complete", "incomplete")

    @property
    def final_test_is_running(self) -> bool:
        return self.look is not None and self.look.outcome == Look.Outcome.WAITING


def evaluation_status(proposal: Proposal) -> EvaluationStatus:
    evaluation = proposal.latest_evaluation
    is_tuning = proposal.kind == Proposal.Kind.TUNING
    look = look_for(evaluation) if is_tuning and evaluation and evaluation.contest else None
    development = evaluation.development if evaluation else None
    could_take_it = is_tuning and development and development.promising and not look
    return EvaluationStatus(
        evaluation=evaluation,
        stale=evaluation is not None and is_stale(evaluation),
        queued=is_queued(proposal),
        look=look,
        can_ask_for_final_test=is_tuning and final_test.can_ask(proposal),
        why_no_final_test=final_test.why_no_final_test(proposal) if could_take_it else "",
        looks_left=LOOKS - suite_of(proposal.candidate).looks,
    )
