"""An operator's own changes, which need no proposal."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from feedback.follow_up.schedule import schedule_follow_up
from feedback.proposals.overclaims import refuse_overclaims
from pool.edits import Edit, bind, edits_between
from pool.errors import ConflictError
from pool.merging.clashes import Clash, merge
from pool.models import Revision
from pool.revisions import apply_edits, locked_revision, revert
from pool.schema.inputs import Inputs


class ClashError(ConflictError):
    def __init__(self, clashes: tuple[Clash, ...]) -> None:
        super().__init__("Someone changed the same thing first.")
        self.clashes = clashes


@transaction.atomic
def save_inputs(
    base: Revision, wanted: Inputs, *, author: str, reason: str, keep_yours: Mapping[str, bool]
) -> Revision | None:
    """Apply what differs between `base` and `wanted` to the current revision. None if that changes nothing.

    Raises ClashError, and saves nothing, until `keep_yours` answers for every value that was also changed since `base`.
    """
    refuse_overclaims(edits_between(base.inputs, wanted), base.inputs)
    current = locked_revision(base.candidate).inputs
    edits, clashes = merge(base.inputs, wanted, current, keep_yours)
    if any(clash.key not in keep_yours for clash in clashes):
        raise ClashError(clashes)
    if not edits:
        return None
    # A wording that suited the fact as it was may claim more than the fact as it is now.
    refuse_overclaims(edits, current)
    return apply_edits(base.candidate, edits, author=author, reason=reason)


@transaction.atomic
def save_edits(base: Revision, edits: Sequence[Edit], *, author: str, reason: str) -> Revision:
    """Apply edits written against `base`. If a value that they replace has changed since, nothing is saved."""
    bound = bind((edit.changed(replaces=None) for edit in edits), base.inputs)
    revision = apply_edits(base.candidate, bound, author=author, reason=reason)
    assert revision.parent is not None
    refuse_overclaims(revision.edits, revision.parent.inputs)
    return revision


@transaction.atomic
def save_revert(revision: Revision, *, author: str, reason: str) -> Revision:
    undoing = revert(revision, author=author, reason=reason)
    # Reverting a revert may bring back a proposal whose follow-up check is still open.
    if revision.reverts_id:
        schedule_follow_up(revision.candidate)
    return undoing
