"""A person's decisions on a model's new wording."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from feedback.inbox import close_remark
from feedback.models import Feedback
from feedback.proposals import approve, propose
from feedback.reviewing.expectations import leave_scenario
from hermes_resume.engine.values.wording import SUMMARY, Rewording
from hermes_resume.runs.models import JobPosting, Run
from hermes_resume.runs.submit import queue_run
from hermes_resume.runs.wording import record_rulings
from pool.edits import RewordFact
from pool.errors import ConflictError, UserError
from pool.revisions import locked_revision
from pool.schema.inputs import Inputs


def undecided(run: Run) -> list[Rewording]:
    return [rewording for rewording in run.report.rewordings if rewording.status == "pending"] if run.report else []


@transaction.atomic
def decide_wording(run: Run, accepted: Mapping[str, bool], *, author: str, is_operator: bool) -> Run:
    """Queue the same run with these decisions, by rewording id, which its stored replies will answer.

    Accepted wording is also proposed for its facts, and an operator's own proposal is approved at once.
    """
    current = locked_revision(run.posting.candidate)
    # The job before the suite, as a sign-off takes them: the other way round, each would wait for the other.
    job = JobPosting.objects.select_for_update(no_key=True).get(pk=run.posting_id)
    if job.latest_run_id != run.pk:
        raise ConflictError("This job has a newer run. Decide on the wording there.")
    waiting = {rewording.id: rewording for rewording in undecided(run)}
    if not accepted:
        raise UserError("Accept or reject at least one line.")
    if unknown := sorted(accepted.keys() - waiting.keys()):
        raise UserError(f"No new wording is waiting for {', '.join(unknown)}.")

    taken = [waiting[key] for key, yes in accepted.items() if yes]
    comment = f"Accept {len(taken)} and reject {len(accepted) - len(taken)} of the model's wordings"
    edits = _worth_keeping(taken, current.inputs)
    said = {(key, waiting[key].text): yes for key, yes in accepted.items()}
    record_rulings(current.candidate_id, said, author=author, run=run)
    proposal = propose(current, edits, author=author, summary=comment) if edits else None
    remark = run.posting.candidate.remarks.create(
        run=run, author=author, target=Feedback.Target.SELECTION, comment=comment, proposal=proposal
    )
    leave_scenario(run, remark, ())
    if proposal and is_operator:
        approve(proposal, author=author)
    elif not proposal:
        close_remark(remark, author=author, summary="Decided for this job only.")

    return queue_run(run.posting, run.revision, run.options)


def _worth_keeping(taken: Sequence[Rewording], now: Inputs) -> list[RewordFact]:
    """A summary suits one job only, and a fact keeps the wording that it was given first."""
    edits = []
    for rewording in taken:
        for citation in rewording.facts:
            placed = now.find_fact(citation.id)
            if placed is None or placed.fact.hidden or placed.fact.text != citation.text:
                raise ConflictError(f"“{citation.text}” has changed since this run. Rerun the job first.")
            if rewording.id != SUMMARY and not placed.fact.wording:
                edits.append(RewordFact(fact=citation.id, text=rewording.text))
    return edits
