from collections.abc import Sequence

from django.db import transaction

from feedback.models import Feedback
from feedback.proposals import propose
from hermes_resume.runs.models import Run
from pool.edits import Edit, kind_of
from pool.errors import ConflictError

MAX_COMMENT_LENGTH = 10_000


@transaction.atomic
def give_feedback(
    run: Run, *, author: str, comment: str, rating: int | None = None, target: str = "", edits: Sequence[Edit] = ()
) -> Feedback:
    """Record a remark. One that carries edits also makes a proposal, against the revision that the run used."""
    if run.report is None:
        raise ConflictError("This run hasn't finished, so there is nothing to review yet.")
    proposal = propose(run.revision, edits, author=author, summary=comment) if edits else None
    return Feedback.objects.create(
        run=run, author=author, comment=comment, rating=rating, target=target, proposal=proposal
    )


@transaction.atomic
def give_remark(run: Run, *, author: str, comment: str, target: str, edits: Sequence[Edit]) -> list[Feedback]:
    """Like `give_feedback`, for edits that may be of several kinds: each kind is judged apart."""
    by_kind = {kind: [edit for edit in edits if kind_of(edit) == kind] for kind in map(kind_of, edits)}
    return [give_feedback(run, author=author, comment=comment, target=target, edits=same) for same in by_kind.values()]
