"""A playbook becomes proposals, which are tested on this candidate's own jobs like any others."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import transaction

from feedback.models import Proposal
from feedback.playbooks.file import NEVER_LOOSENED, LeftOut, Playbook, without_loosening
from feedback.proposals.proposing import propose
from pool.edits import AddLesson, AddTerm, Edit, Kind, SetPolicy
from pool.edits.draft import Draft
from pool.edits.operations import NoChangeError, carry_out
from pool.errors import ConflictError
from pool.models import Candidate
from pool.revisions import locked_revision
from pool.schema.inputs import Inputs
from pool.schema.policy import Condition

SUMMARIES = {
    "tuning": "From a playbook: thresholds, weights and lessons",
    "repair": "From a playbook: terms, and page and gate settings",
}


class Import(NamedTuple):
    proposals: list[Proposal]
    left_out: list[LeftOut]


@transaction.atomic
def import_playbook(candidate: Candidate, playbook: Playbook, *, author: str) -> Import:
    """One proposal for each kind of edit. It adds and changes, and removes nothing of the candidate's."""
    base = locked_revision(candidate)
    gate, looser = without_loosening(playbook.settings.gate, base.inputs.policy.gate)
    settings = playbook.settings.model_copy(update={"gate": gate})
    by_kind: dict[Kind, list[Edit]] = {}
    for edit in _new_edits(playbook, settings.changed(), base.inputs):
        by_kind.setdefault(edit.kind(), []).append(edit)
    if not by_kind and looser:
        raise ConflictError(f"All that is new in that playbook would loosen this candidate's gate. {NEVER_LOOSENED}")
    if not by_kind:
        raise ConflictError("This candidate already has everything in that playbook.")
    waiting = [known.edits for known in candidate.proposals.filter(status="pending", summary__in=SUMMARIES.values())]
    fresh = {kind: edits for kind, edits in by_kind.items() if tuple(edits) not in waiting}
    if not fresh:
        raise ConflictError("That playbook is already waiting in the inbox.")
    proposals = [propose(base, edits, author=author, summary=SUMMARIES[kind]) for kind, edits in fresh.items()]
    return Import(proposals, [LeftOut(setting, NEVER_LOOSENED) for setting in looser])


def _new_edits(playbook: Playbook, settings: dict[str, Any], inputs: Inputs) -> Iterator[Edit]:
    draft = Draft(inputs)
    terms = (AddTerm(name=term.name, aliases=term.aliases) for term in playbook.terms)
    for edit in (*_setting_edits("", settings), *terms, *_lesson_edits(playbook, inputs)):
        try:
            yield carry_out(edit, draft)
        except NoChangeError:
            continue


def _setting_edits(prefix: str, values: dict[str, Any]) -> Iterator[Edit]:
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _setting_edits(f"{prefix}{name}.", value)
        else:
            yield SetPolicy(field=f"{prefix}{name}", value=value)


def _lesson_edits(playbook: Playbook, inputs: Inputs) -> Iterator[Edit]:
    # Retired lessons count as known, so that a playbook doesn't bring one back.
    known: set[tuple[str, str, Condition]] = {
        (own.kind, own.text.casefold(), own.when) for own in inputs.policy.lessons
    }
    for lesson in playbook.lessons:
        if (meaning := (lesson.kind, lesson.text.casefold(), lesson.when)) not in known:
            known.add(meaning)
            yield AddLesson.model_validate({"lesson": lesson.model_dump()})
