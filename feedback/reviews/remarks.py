"""Recording remarks, with the proposals that their edits make."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from feedback.evaluation.judging.scenario import Expectation
from feedback.evaluation.scenarios import add_statement, refuse_unknown_facts
from feedback.models import Feedback, Proposal, Statement
from feedback.proposals.proposing import propose
from feedback.reviews.expectations import record_expectation
from hermes_resume.runs.agents.models import PushedResume
from hermes_resume.runs.models import Run
from pool.edits import Edit, Kind, StaleEditError, apply, bind
from pool.errors import ConflictError, UserError
from pool.revisions import current_revision, locked_revision
from pool.schema.inputs import Inputs

MAX_COMMENT_LENGTH = 10_000


class Remark(NamedTuple):
    """Something that a reviewer has to say, before it is recorded."""

    comment: str
    target: str = ""
    edits: Sequence[Edit] = ()
    rating: int | None = None
    # An earlier remark with no edit, which these edits act on.
    answering: UUID | None = None
    # Its edits of other kinds, once it has been split between proposals.
    other_edits: Sequence[Edit] = ()
    # The run that it was made on, where a review spans several runs of its job.
    run: Run | None = None


@transaction.atomic
def give_feedback(
    run: Run,
    *,
    author: str,
    comment: str,
    rating: int | None = None,
    target: str = "",
    edits: Sequence[Edit] = (),
    expect: Expectation | None = None,
) -> Feedback:
    """Record a remark. One that carries edits also makes a proposal, against the revision that the run used.

    Without `expect`, what it expects of the posting is read from the remark itself.
    """
    _require_report(run)
    proposal = propose(run.revision, edits, author=author, summary=comment) if edits else None
    return _record(run, Remark(comment, target, edits, rating), proposal, author, run.revision.inputs, expect)


@transaction.atomic
def give_review(run: Run, remarks: Sequence[Remark], *, author: str) -> list[Feedback]:
    """Record several remarks at once. Their edits make one proposal for each kind, since each is judged apart.

    The edits are made on the current revision, however old the run is, as the forms that build them start from it.
    """
    _require_report(run)
    base = locked_revision(run.posting.candidate)
    inputs_after(remarks, base.inputs)
    made = []
    for kind, parts in _by_kind(remarks).items():
        summary = "; ".join(part.comment for part in parts)
        proposal = propose(base, _edits_of(parts), author=author, summary=summary) if kind else None
        before = base.inputs
        for part in parts:
            made.append(_record(part.run or run, part, proposal, author, before))
            before = apply(part.edits, before)
        if proposal:
            answered = [part.answering for part in parts if part.answering]
            awaiting_an_edit(run).filter(pk__in=answered).update(proposal=proposal)
    return made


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
    """Record a remark on a resume that was made elsewhere. It has no run, so only `expect` makes a scenario."""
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
        add_statement(resume.posting, expect, statement, author=author)
    return remark


def awaiting_an_edit(run: Run) -> QuerySet[Feedback]:
    """The remarks on this run's job that an operator could still turn into an edit."""
    return Feedback.objects.filter(run__posting_id=run.posting_id, proposal=None, status=Feedback.Status.PENDING)


def inputs_after(remarks: Sequence[Remark], before: Inputs) -> Inputs:
    """The set-up if every proposal of this review were approved. Refuses one that would make another stale."""
    try:
        proposals = [bind(_edits_of(parts), before) for kind, parts in _by_kind(remarks).items() if kind]
        # An operator may approve them in any order.
        apply(chain.from_iterable(reversed(proposals)), before)
        return apply(chain.from_iterable(proposals), before)
    except StaleEditError:
        raise UserError("Another remark in your review changes the same thing. Keep one of the two.") from None


def _require_report(run: Run) -> None:
    if run.report is None:
        raise ConflictError("This run hasn't finished, so there is nothing to review yet.")


def _record(
    run: Run, remark: Remark, proposal: Proposal | None, author: str, before: Inputs, expect: Expectation | None = None
) -> Feedback:
    feedback = run.posting.candidate.remarks.create(
        run=run, author=author, comment=remark.comment, rating=remark.rating, target=remark.target, proposal=proposal
    )
    record_expectation(run, feedback, remark.edits, expect, other_edits=remark.other_edits, before=before)
    return feedback


def _by_kind(remarks: Sequence[Remark]) -> dict[Kind | None, list[Remark]]:
    """Group remarks by the kind of their edits. One with two kinds is split, and one with no edits is under None."""
    groups: dict[Kind | None, list[Remark]] = defaultdict(list)
    for remark in remarks:
        for kind in dict.fromkeys(edit.kind() for edit in remark.edits):
            share = [edit for edit in remark.edits if edit.kind() == kind]
            others = [edit for edit in remark.edits if edit.kind() != kind]
            groups[kind].append(remark._replace(edits=share, other_edits=others))
        if not remark.edits:
            groups[None].append(remark)
    return groups


def _edits_of(remarks: Sequence[Remark]) -> list[Edit]:
    return [edit for remark in remarks for edit in remark.edits]
