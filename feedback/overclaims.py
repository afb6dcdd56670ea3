"""A wording with a number or a name that its fact lacks needs someone to vouch for it. None may name a barred skill."""

from collections.abc import Sequence

from hermes_resume.engine.claims import check_line
from pool.edits import Edit, RewordFact, apply
from pool.errors import UserError
from pool.schema.inputs import Inputs


class OverclaimError(UserError):
    pass


def refuse_overclaims(edits: Sequence[Edit], before: Inputs) -> None:
    """Several kinds of edit can bring a wording, such as a whole new entry, so it is their result that is checked."""
    after = apply(edits, before)
    known = {(placed.fact.id, placed.fact.text, placed.fact.wording) for placed in before.placed_facts()}
    vouched = {(edit.fact, edit.text) for edit in edits if isinstance(edit, RewordFact) and edit.vouched}
    for placed in after.placed_facts():
        fact = placed.fact
        if not fact.wording or (fact.id, fact.text, fact.wording) in known:
            continue
        verdict, faults = check_line(fact.wording, [placed], after)
        details = " ".join(fault.detail for fault in faults)
        if any(fault.kind == "never_claim" for fault in faults):
            raise UserError(details)
        if verdict == "refused" and (fact.id, fact.wording) not in vouched:
            raise OverclaimError(
                f"This wording claims more than its fact. {details} If it is true, vouch for it or correct the fact."
            )
