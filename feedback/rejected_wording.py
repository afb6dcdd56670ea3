"""Rejecting a proposal is a decision on the wordings in it."""

from feedback.models import Proposal
from hermes_resume.runs.wording import record_rulings
from pool.edits import RewordFact
from pool.schema.inputs import Inputs


def rule_against(proposal: Proposal, now: Inputs) -> None:
    """What it would have added is rejected, and what it would have withdrawn stands.

    A wording that the pool has already, or that another proposal still waits with, isn't rejected with it.
    """
    if not (edits := _rewordings(proposal)):
        return
    others = proposal.candidate.proposals.filter(status=Proposal.Status.PENDING).exclude(pk=proposal.pk)
    waiting = {(edit.fact, edit.text) for other in others for edit in _rewordings(other)}
    stored = {fact.id: fact.wording for *_, fact in now.placed_facts()}
    accepted = {}
    for edit in edits:
        wording = stored.get(edit.fact, "")
        if edit.text != wording and (edit.fact, edit.text) not in waiting:
            accepted[edit.fact, edit.text or wording] = not edit.text
    record_rulings(proposal.candidate_id, accepted, author=proposal.decided_by)


def _rewordings(proposal: Proposal) -> list[RewordFact]:
    return [edit for edit in proposal.edits if isinstance(edit, RewordFact)]
