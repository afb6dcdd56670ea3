"""A wording may not claim more than its fact, whoever wrote it."""

from collections.abc import Sequence

from hermes_resume.engine.claims import check_line
from pool.edits import CorrectFact, Edit, RewordFact, apply
from pool.errors import UserError
from pool.schema.inputs import Inputs, PlacedFact


class OverclaimError(UserError):
    pass


def refuse_overclaims(edits: Sequence[Edit], before: Inputs) -> None:
    after = apply(edits, before)
    for edit in edits:
        placed = after.find_fact(edit.fact) if isinstance(edit, RewordFact | CorrectFact) else None
        if placed:
            refuse_overclaiming_wording(placed, after)


def refuse_overclaiming_wording(placed: PlacedFact, inputs: Inputs) -> None:
    if placed.fact.wording and (faults := check_line(placed.fact.wording, [placed], inputs)):
        raise OverclaimError(
            f"This wording may claim more than its fact. {' '.join(fault.detail for fault in faults)} "
            "If it is true, make it a correction of the fact."
        )
