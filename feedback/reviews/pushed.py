"""Remarks on a resume that was made elsewhere."""

from collections.abc import Sequence

from django.db import transaction

from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.scenarios import refuse_unknown_facts, state
from feedback.models import Feedback, Statement
from feedback.proposals.proposing import propose
from hermes_resume.runs.agents.models import PushedResume
from pool.edits import Edit
from pool.errors import UserError
from pool.revisions import current_revision


@transaction.atomic
def remark_on_pushed(
    resume: PushedResume,
    *,
    author: str,
    comment: str,
    rating: int | None = None,
    target: str = "",
    edits: Sequence[Edit] = (),
    expect: Expectation | None = None,
) -> Feedback:
    """Edits are proposed against the current revision. The remark judges no run, so only `expect` leaves a scenario."""
    current = current_revision(resume.candidate)
    proposal = propose(current, edits, author=author, summary=comment) if edits else None
    remark = resume.feedback.create(
        candidate=resume.candidate, author=author, comment=comment, rating=rating, target=target, proposal=proposal
    )
    if expect:
        if resume.posting is None:
            raise UserError("This resume was pushed with no job_description_id, so no posting can take `expect`.")
        refuse_unknown_facts(current.inputs, [expect])
        statement = Statement(source=Statement.Source.REMARK, feedback=remark, proposal=proposal)
        state(resume.posting, expect, statement, author=author)
    return remark
