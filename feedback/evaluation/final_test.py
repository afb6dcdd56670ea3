"""The final test, which is the only code that scores the holdout. It reveals a verdict and nothing else."""

from feedback.evaluation import scenarios
from feedback.evaluation.development import is_stale
from feedback.evaluation.judging.compare import Case, compare
from feedback.evaluation.judging.scenario import Expectation, Scenario
from feedback.evaluation.judging.verdict import MIN_HOLDOUT, Judgement, judge_holdout
from feedback.evaluation.replies import StoredReplies
from feedback.evaluation.results import end_look, look_for, prompting_scenarios, set_outcome
from feedback.models import Evaluation, Look, Proposal, StoredScenario
from hermes_resume.queue.outages import is_outage
from hermes_resume.queue.tasks import queue_task
from hermes_resume.queue.work import Call, named_task
from pool.edits import apply
from pool.errors import ConflictError


def ask_for_final_test(proposal: Proposal, *, author: str) -> Look:
    """Queue the test and spend a look. Asking again for the same change, or retrying after an error, is free."""
    with scenarios.locked_suite(proposal.candidate) as suite:
        # Someone may have decided it since it was read.
        proposal.refresh_from_db()
        evaluation = proposal.latest_evaluation
        look = _reusable_look(evaluation) if evaluation else None
        if look and look.outcome == Look.Outcome.INCOMPLETE:
            set_outcome(look, Look.Outcome.WAITING)
        elif look:
            return look
        elif evaluation and not why_no_final_test(proposal):
            expectations = _holdout_of(proposal)
            look = proposal.looks.create(
                candidate=proposal.candidate,
                revision=evaluation.revision,
                model_json=evaluation.model_json,
                contest=evaluation.contest,
                expectations=expectations,
                author=author,
            )
            scenarios.spend_look(suite)
        else:
            raise ConflictError(why_no_final_test(proposal))
        queue_task(run_final_test, proposal.candidate, look.pk)
        return look


def can_ask(proposal: Proposal) -> bool:
    """Whether asking would run anything."""
    evaluation = proposal.latest_evaluation
    if evaluation and (look := _reusable_look(evaluation)):
        return look.outcome == Look.Outcome.INCOMPLETE
    return not why_no_final_test(proposal)


def why_no_final_test(proposal: Proposal) -> str:
    evaluation = proposal.latest_evaluation
    if proposal.why_closed:
        return proposal.why_closed
    if proposal.kind != Proposal.Kind.TUNING:
        return "Only tuning takes a final test. This proposal can be approved without one."
    if not evaluation or not evaluation.finished_at or is_stale(evaluation):
        return "It is still being tested on the development scenarios. Ask again when that has finished."
    if not evaluation.development or not evaluation.development.promising:
        return f"Only a promising change takes the final test. {evaluation.sentence}"
    if (held := len(_holdout_of(proposal))) < MIN_HOLDOUT:
        return f"The final test needs {MIN_HOLDOUT} scenarios set aside, and has {held}. Reviewing more jobs adds them."
    return ""


@named_task("final_test", shares_replies=True)
def run_final_test(look_id: str, call: Call) -> None:
    look = Look.objects.filter(pk=look_id, outcome=Look.Outcome.WAITING).first()
    if look is None:
        return
    try:
        cases = _cases(look, call)
    except Exception as error:
        # After an outage the worker tries again, as it does after a restart.
        if not is_outage(error):
            end_look(look, Look.Outcome.INCOMPLETE)
        raise
    end_look(look, _outcome(cases), cost=sum(case.before.cost + case.after.cost for case in cases))


def _cases(look: Look, call: Call) -> list[Case]:
    champion = look.revision.inputs
    challenger = apply(look.proposal.edits, champion)
    held = [_as_asked(look, stored) for stored in look.candidate.scenarios.filter(pk__in=list(look.expectations))]
    replies = StoredReplies(look.candidate)
    return compare(champion, challenger, held, call=call, model=look.model, replies=replies, render=False)


def _reusable_look(evaluation: Evaluation) -> Look | None:
    """The final test that already covers this change. An unconfirmed one stops counting once the holdout changes."""
    proposal, look = evaluation.proposal, look_for(evaluation)
    if not look or proposal.status != Proposal.Status.PENDING:
        return None
    if is_stale(evaluation, whatever_the_suite=True):
        return None
    if look.outcome == Look.Outcome.UNCONFIRMED and look.expectations != _holdout_of(proposal):
        return look if why_no_final_test(proposal) else None
    return look


def _holdout_of(proposal: Proposal) -> dict[str, object]:
    prompting = prompting_scenarios(proposal)
    held = scenarios.holdout(proposal.candidate).defer("posting_json")
    return {str(one.pk): one.expect.model_dump(mode="json") for one in held if str(one.pk) not in prompting}


def _as_asked(look: Look, stored: StoredScenario) -> Scenario:
    expect = Expectation.model_validate(look.expectations[str(stored.pk)])
    return Scenario(id=str(stored.pk), posting=stored.posting, expect=expect, as_of=stored.as_of)


def _outcome(cases: list[Case]) -> Look.Outcome:
    promising = Judgement(verdict="inconclusive", promising=True, tested=0, changed=0, better=0, worse=0, errors=0)
    judgement = judge_holdout(promising, cases)
    if judgement.verdict == "incomplete":
        return Look.Outcome.INCOMPLETE
    if judgement.blocked:
        return Look.Outcome.BLOCKED
    return Look.Outcome.CONFIRMED if judgement.verdict == "improved" else Look.Outcome.UNCONFIRMED
