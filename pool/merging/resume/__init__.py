"""A resume's draft, joined to inputs that exist already.

What is new is added and what is known is skipped. Where the two disagree, a person chooses. The choice starts at what
the set-up has, except for a certificate's later expiry and an old role's end date. Whatever was corrected, hidden,
removed or unticked before starts as left out, so that an old resume can't undo a correction.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pool.edits import AddItem, Edit, RemoveItem
from pool.edits.between import edits_between
from pool.folder.uploads import taken_ids
from pool.ids import FreeIds, fact_id, line_key
from pool.merging.resume.degrees import with_degrees_as_in
from pool.merging.resume.entries import EvidenceMerge
from pool.merging.resume.past import Past, gist
from pool.merging.resume.profile import merge_profile
from pool.merging.resume.questions import Difference, Questions
from pool.schema.evidence import Doubt, Fact
from pool.schema.inputs import Inputs

__all__ = ["Merged", "Past", "edits_to", "merge_resume", "with_declined"]


class Merged(NamedTuple):
    inputs: Inputs
    differences: tuple[Difference, ...]
    # The ids, in the draft, of the facts that the evidence has already.
    known_facts: frozenset[str]


def merge_resume(current: Inputs, draft: Inputs, past: Past, answers: Mapping[str, str]) -> Merged:
    """`draft` is as a person checked it, so its facts are confirmed.

    `answers` maps a difference's key to "keep", "take" or "both". With no answer, its suggestion stands.
    """
    current, draft = with_degrees_as_in(draft, current), with_degrees_as_in(current, draft)
    questions = Questions(past, answers)
    evidence = EvidenceMerge(current, questions)
    profile = merge_profile(current.profile, draft.profile, questions)
    for entry in draft.entries:
        evidence.add(entry)
    ticked = {line_key(placed.fact.text) for placed in draft.placed_facts()}
    unconfirmed = tuple(key for key in current.unconfirmed if key not in ticked)
    inputs = current.model_copy(update={"profile": profile, "entries": evidence.finished(), "unconfirmed": unconfirmed})
    inputs = inputs.model_copy(
        update={"doubts": (*current.doubts, *_new_doubts(current, inputs, draft, evidence.added))}
    )
    return Merged(inputs, tuple(questions.asked.values()), frozenset(evidence.facts.known))


def with_declined(inputs: Inputs, read: Inputs, checked: Inputs) -> Inputs:
    """`inputs`, remembering as removed each line of `read` that the person unticked or rewrote in `checked`."""
    roles = [role for side in (inputs, checked) for entry in side.entries for role in entry.roles]
    kept = {gist(line.text) for role in roles for lines in (role.facts, role.notes) for line in lines}
    kept |= {gist(fact.text) for fact in inputs.tombstones}
    free = FreeIds(taken_ids(inputs))
    declined = {fact.text: entry.id for entry, _, fact in read.placed_facts() if gist(fact.text) not in kept}
    removed = (Fact(id=free.claim(fact_id(entry_id, text)), text=text) for text, entry_id in declined.items())
    return inputs.model_copy(update={"tombstones": (*inputs.tombstones, *removed)})


def edits_to(merged: Inputs, current: Inputs) -> list[Edit]:
    """A declined line is added and removed in one revision, since only a removal leaves a tombstone."""
    edits = list(edits_between(current, merged))
    for fact in merged.tombstones[len(current.tombstones) :] if merged.entries else ():
        edits.append(AddItem(type="fact", value=fact.model_dump(mode="json"), parent=merged.entries[0].roles[0].id))
        edits.append(RemoveItem(type="fact", id=fact.id))
    return edits


def _new_doubts(current: Inputs, merged: Inputs, draft: Inputs, added: Mapping[str, str]) -> list[Doubt]:
    """Only the draft's doubts about what it adds. A person has already looked at what the set-up had."""

    def is_new(doubt: Doubt) -> bool:
        if doubt.about:
            return added.get(doubt.about) in present
        if not doubt.field:
            return merged != current
        before, after = (side.profile.model_dump(include={doubt.field}) for side in (current, merged))
        return before != after and (not doubt.value or doubt.value in set(_texts(after)) - set(_texts(before)))

    present = taken_ids(merged)
    free = FreeIds({doubt.id for doubt in current.doubts})
    return [
        doubt.model_copy(update={"id": free.claim(doubt.id), "about": added.get(doubt.about, "")})
        for doubt in draft.doubts
        if is_new(doubt)
    ]


def _texts(value: object) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    return [text for part in value for text in _texts(part)] if isinstance(value, list | tuple) else [str(value)]
