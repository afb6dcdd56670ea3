"""A wording may not claim more than its fact, whoever wrote it."""

from collections.abc import Sequence

from hermes_resume.engine.claims import check_line
from pool.edits import Edit, apply
from pool.errors import UserError
from pool.schema.inputs import Inputs


class OverclaimError(UserError):
    pass


def refuse_overclaims(edits: Sequence[Edit], before: Inputs) -> None:
    """Several kinds of edit can bring a wording, such as a whole new entry, so it is their result that is checked."""
    after = apply(edits, before)
    known = {(placed.fact.id, placed.fact.text, placed.fact.wording) for placed in before.placed_facts()}
    for placed in after.placed_facts():
        fact = placed.fact
        is_new = fact.wording and (fact.id, fact.text, fact.wording) not in known
        if is_new and (faults := check_line(fact.wording, [placed], after)):
            raise OverclaimError(
                f"This wording may claim more than its fact. {' '.join(fault.detail for fault in faults)} "
                "If it is true, make it a correction of the fact."
            )
