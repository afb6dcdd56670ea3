"""A resume's draft, joined to inputs that exist already. docs/converting.md gives the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from hermes_resume.convert.merging.entries import PoolMerge
from hermes_resume.convert.merging.past import Past
from hermes_resume.convert.merging.profile import merge_profile
from hermes_resume.convert.merging.questions import Difference, Questions
from pool.ids import line_key
from pool.schema.inputs import Inputs

__all__ = ["Merged", "Past", "merge_resume"]


class Merged(NamedTuple):
    inputs: Inputs
    differences: tuple[Difference, ...]
    # The ids, in the draft, of the facts that the pool has already.
    known_facts: frozenset[str]


def merge_resume(current: Inputs, draft: Inputs, past: Past, answers: Mapping[str, str]) -> Merged:
    """`draft` is as a person checked it, so its facts are confirmed.

    `answers` maps a difference's key to "keep", "take" or "both". With no answer, `current` stands.
    """
    questions = Questions(past, answers)
    pool = PoolMerge(current, questions)
    profile = merge_profile(current.profile, draft.profile, questions)
    for entry in draft.entries:
        pool.add(entry)
    ticked = {line_key(placed.fact.text) for placed in draft.placed_facts()}
    unconfirmed = tuple(key for key in current.unconfirmed if key not in ticked)
    inputs = current.model_copy(update={"profile": profile, "entries": pool.finished(), "unconfirmed": unconfirmed})
    return Merged(inputs, tuple(questions.asked.values()), frozenset(pool.facts.known))
