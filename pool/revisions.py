"""A candidate's history, which only grows."""

import hashlib
import json
import re
from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from pool import models
from pool.edits import EDITS, Edit, StaleEditError, apply, bind, invert
from pool.edits.draft import Draft, UnknownItemError
from pool.edits.slots import Slot
from pool.errors import ConflictError, UserError
from pool.models import Candidate, Revision
from pool.schema.inputs import Inputs

# No account can have this name, since usernames hold no spaces.
LOCAL_OPERATOR = "Local operator"


@transaction.atomic
def create_candidate(slug: str, inputs: Inputs, *, author: str) -> Candidate:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", slug):
        raise UserError(f"“{slug}” can't be a slug. Use up to 50 small letters, digits, hyphens and underscores.")
    try:
        candidate = Candidate.objects.create(slug=slug, name=inputs.profile.name)
    except IntegrityError:
        raise ConflictError(f"There is already a candidate “{slug}”.") from None
    _append(Revision(candidate=candidate, number=1, author=author, reason="First version"), inputs, ())
    return candidate


def find_candidate(slug: str) -> Candidate:
    try:
        return Candidate.objects.get(slug=slug)
    except Candidate.DoesNotExist:
        raise UserError(f"There is no candidate “{slug}”. Add one with `hermes-resume candidate import`.") from None


def current_revision(candidate: Candidate) -> Revision:
    return candidate.revisions.defer("inputs_json", "edits_json").latest("number")


def locked_revision(candidate: Candidate) -> Revision:
    """The current revision, which stays current until the transaction ends."""
    # SQLite ignores the row lock: there, an immediate transaction already holds the database's only write lock.
    Candidate.objects.select_for_update(no_key=True).get(pk=candidate.pk)
    return current_revision(candidate)


@transaction.atomic
def apply_edits(
    candidate: Candidate,
    edits: Sequence[Edit],
    *,
    author: str,
    reason: str,
    feedback_ids: Iterable[str | UUID] = (),
    reverts: Revision | None = None,
    imported: bool = False,
) -> Revision:
    """The one way in which a candidate's inputs change. Edits that aren't bound yet replace whatever is current."""
    parent = locked_revision(candidate)
    try:
        bound = bind(edits, parent.inputs)
    except StaleEditError as error:
        raise ConflictError(explain_stale(error, candidate)) from None
    inputs = apply(bound, parent.inputs)
    if inputs.model_dump_json() == parent.inputs.model_dump_json():
        raise UserError("These edits change nothing.")
    candidate.name = inputs.profile.name
    candidate.save(update_fields=["name"])
    revision = Revision(
        candidate=candidate,
        number=parent.number + 1,
        parent=parent,
        author=author,
        reason=reason,
        feedback_ids=[str(feedback_id) for feedback_id in feedback_ids],
        reverts=reverts,
        imported=imported,
    )
    return _append(revision, inputs, bound)


def revert(revision: Revision, *, author: str, reason: str) -> Revision:
    if revision.number == 1:
        raise ConflictError("Revision 1 can't be reverted, because nothing came before it.")
    try:
        return apply_edits(revision.candidate, invert(revision.edits), author=author, reason=reason, reverts=revision)
    except UserError as error:
        raise ConflictError(f"Revision {revision.number} can't be reverted. {error}") from None


def explain_stale(error: StaleEditError, candidate: Candidate) -> str:
    """The error's message, and the revision that made the change."""
    history = candidate.revisions.defer("inputs_json", "edits_json").order_by("-number")
    newer, *earlier = history
    now = _value_in(newer, error.slot)
    for revision in earlier:
        if _value_in(revision, error.slot) != now:
            return f"{error} That happened in revision {newer.number}, by {newer.author}."
        newer = revision
    return str(error)


def verify_chain(candidate: Candidate) -> list[int]:
    """The numbers of the revisions that no longer match their hashes. Empty when the history is intact."""
    broken, parent_hash = [], ""
    for revision in candidate.revisions.order_by("number").iterator(chunk_size=50):
        if revision.hash != _hash(revision, parent_hash):
            broken.append(revision.number)
        parent_hash = revision.hash
    return broken


def _value_in(revision: Revision, slot: Slot) -> Any:
    try:
        return slot.read(Draft(revision.inputs))
    except UnknownItemError:
        return None


def _append(revision: Revision, inputs: Inputs, edits: tuple[Edit, ...]) -> Revision:
    revision.format = models.FORMAT
    revision.inputs_json = inputs.model_dump_json()
    revision.edits_json = EDITS.dump_json(edits).decode()
    revision.created_at = timezone.now()
    revision.hash = _hash(revision, revision.parent.hash if revision.parent else "")
    revision.save(force_insert=True)
    return revision


def _hash(revision: Revision, parent_hash: str) -> str:
    covered = [
        parent_hash,
        revision.candidate_id,
        revision.number,
        revision.format,
        revision.inputs_json,
        revision.edits_json,
        revision.author,
        revision.reason,
        revision.feedback_ids,
        revision.reverts_id,
        revision.imported,
        revision.created_at.astimezone(UTC).isoformat(),
    ]
    return hashlib.sha256(json.dumps(covered, default=str).encode()).hexdigest()
