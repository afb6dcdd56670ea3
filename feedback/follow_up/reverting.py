"""Proposing to undo an edit that did harm."""

from collections.abc import Sequence

from django.db.models import QuerySet

from feedback.evaluation.scenarios import feedback_for_proposers
from feedback.follow_up.cases import Observation, observations_in, points
from feedback.models import Feedback, Verification
from feedback.proposals.proposing import propose
from feedback.sweep.proposers.interface import JOBS_SOUGHT
from pool.edits import AddToProfile, Edit, RemoveFromProfile, SetProfile, apply, invert
from pool.errors import UserError
from pool.models import Candidate, Revision

PROPOSER = "verification"
AUTHOR = "Follow-up check"
# The parts of a profile that say what the candidate wants. The rest says what is true of them.
_WISHES = JOBS_SOUGHT | {"career_direction", "preferred_signals", "strongest_signals"}


def propose_revert(verification: Verification, current: Revision) -> None:
    """Set `revert_proposal`, or add to the summary why there is none."""
    revision = verification.revision
    if any(map(_states_a_truth, revision.edits)):
        verification.summary += " It says what is true of the candidate, so no score is a reason to undo it."
        return
    worse = [seen for seen in observations_in(verification.cases) if (seen.gain or 0) < 0]
    undoing = invert(revision.edits)
    try:
        # Refuse if a value has changed since. `propose` alone wouldn't notice.
        apply(undoing, current.inputs)
        verification.revert_proposal = propose(
            current,
            undoing,
            author=AUTHOR,
            proposer=PROPOSER,
            summary=f"Undo revision {revision.number}, which made {len(worse)} new jobs worse: {revision.reason}",
            evidence=list(remarks_on(revision.candidate, worse)),
            prompted_by=[seen.scenario_id for seen in worse if seen.scenario_id],
            expected=f"About {points(-(verification.observed or 0))} points back on jobs like the new ones.",
        )
    except UserError as error:
        verification.summary += f" It can't be undone as it stands. {error}"


def remarks_on(candidate: Candidate, observations: Sequence[Observation]) -> QuerySet[Feedback]:
    return feedback_for_proposers(candidate).filter(
        run__posting__in=[seen.job_id for seen in observations if seen.job_id]
    )


def _states_a_truth(edit: Edit) -> bool:
    if isinstance(edit, SetProfile | AddToProfile | RemoveFromProfile):
        return edit.field.partition(".")[0] not in _WISHES
    return edit.kind() == "truth"
