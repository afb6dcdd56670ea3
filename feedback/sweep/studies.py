"""Gathering what proposers may know, and giving them a model whose calls are recorded."""

from feedback.evaluation.judging.budget import Budget
from feedback.evaluation.scenarios import development_scenarios, feedback_for_proposers
from feedback.models import Feedback, Sweep, SweepCall
from feedback.sweep.proposers.interface import FreeText, Model, Study
from feedback.sweep.proposers.repeats import find_repeats
from feedback.sweep.proposers.scoring import Scorer
from hermes_resume.engine.llm.endpoint import ask, configured_model
from hermes_resume.engine.values.model import ModelCall, Question
from hermes_resume.queue.outages import drop_connection, outlasting_outages
from hermes_resume.queue.work import Call
from pool.errors import UserError
from pool.models import Revision

# The newest, so that one prompt holds them all.
_MOST_REMARKS = 30


def study_of(revision: Revision, call: Call) -> Study:
    inputs, scenarios = revision.inputs, tuple(development_scenarios(revision.candidate))
    waiting = feedback_for_proposers(revision.candidate).filter(status=Feedback.Status.PENDING, proposal=None)
    newest = waiting.exclude(comment="").select_related("run__posting").order_by("-created_at")[:_MOST_REMARKS]
    scorer = Scorer(inputs, scenarios, call)
    repeats = find_repeats(inputs, scenarios, scorer.reports)
    return Study(inputs, scenarios, tuple(map(_free_text, newest)), tuple(repeats), scorer)


def model_for(sweep: Sweep, proposer: str, budget: Budget) -> Model | None:
    """The configured model, if any. It reuses the answers of this candidate's earlier sweeps."""
    if (settings := configured_model()) is None:
        return None

    def recorded(question: Question) -> ModelCall:
        earlier = SweepCall.objects.filter(sweep__candidate=sweep.candidate, question=question.digest)
        for known in earlier:
            if known.value.model == settings.model and known.value.answer:
                return known.value
        drop_connection()
        call = ask(settings, question)
        stored = SweepCall(
            sweep=sweep,
            proposer=proposer,
            question=question.digest,
            value_json=call.model_dump_json(),
            tokens=(call.input_tokens or 0) + (call.output_tokens or 0),
            cost=call.cost,
        )
        outlasting_outages(stored.save)
        if call.error:
            raise UserError(call.error)
        return call

    paid_for = frozenset(sweep.calls.filter(proposer=proposer).values_list("question", flat=True))
    return Model(settings, recorded, budget, paid_for)


def _free_text(remark: Feedback) -> FreeText:
    assert remark.run is not None
    report = remark.run.report
    assert report is not None
    return FreeText(
        id=str(remark.pk),
        comment=remark.comment,
        rating=remark.rating,
        job_title=remark.run.posting.title,
        printed=tuple(fact.id for line in report.lines for fact in line.facts),
        runners_up=tuple(runner_up.line.id for runner_up in report.runners_up),
    )
