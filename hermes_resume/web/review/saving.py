"""An operator's change on a run's page: applied at once, with the job made again, and undone the same way."""

from django.db import transaction
from django.utils import timezone

from feedback.history.causes import run_before
from feedback.history.replay import replay
from feedback.proposals.deciding import approve
from feedback.proposals.saving import save_revert
from feedback.reviews.remarks import Remark
from hermes_resume.in_progress.reviews import UnsentReview
from hermes_resume.runs.awaited import hurry
from hermes_resume.runs.models import Run
from hermes_resume.runs.submit import rerun
from pool.errors import ConflictError
from pool.models import Revision

# One for truth and one for repairs.
_MOST_REVISIONS_A_CHANGE = 2


@transaction.atomic
def save_at_once(review: UnsentReview, remark: Remark, *, address: str) -> Run:
    """An operator would only approve their own remark next, so that is done for them."""
    for made in review.send_alone(remark, address=address):
        if made.proposal:
            approve(made.proposal, author=review.user.username)
    return _again(review.run)


def prepare_page(run: Run) -> None:
    """Its page explains what changed since the run before, from replays that can be cached while the engine works."""
    if before := run_before(run):
        for revision in (before.revision, run.revision):
            replay(before, revision, as_of=before.options.as_of, force=before.options.force)


def saved_since(run: Run, number: str) -> list[Revision]:
    """What one change wrote after revision `number` to make `run`, newest first. Nothing once the job has moved on."""
    last = run.revision.number
    if run.posting.latest_run_id != run.pk or number not in map(str, range(last - _MOST_REVISIONS_A_CHANGE, last)):
        return []
    return list(run.posting.candidate.revisions.filter(number__range=(int(number) + 1, last)).order_by("-number"))


@transaction.atomic
def undo(run: Run, since: str, *, author: str) -> Run:
    if not (revisions := saved_since(run, since)):
        raise ConflictError("This job has been made again since, so undo the change in the history.")
    for revision in revisions:
        save_revert(revision, author=author, reason=f"Undo: {revision.reason}")
    return _again(run)


def _again(run: Run) -> Run:
    hurry()
    return rerun(run.posting, today=timezone.localdate(), force=(run.posting.latest_run or run).options.force)
