"""Refusing a wording that claims more than its fact, unless someone vouches for it, or names a barred skill."""

from collections.abc import Sequence

from hermes_resume.engine.claims import check_line
from hermes_resume.engine.select.limits import Limits
from pool.edits import Edit, RewordFact, apply
from pool.errors import UserError
from pool.schema.inputs import Inputs, PlacedFact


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
        _refuse(fact.wording, placed, after, is_vouched=(fact.id, fact.wording) in vouched)
    said = {(lesson.kind, lesson.fact, lesson.text) for lesson in before.policy.lessons}
    for lesson in after.policy.lessons:
        if (lesson.kind, lesson.fact, lesson.text) in said:
            continue
        if lesson.kind == "wording" and (source := after.find_fact(lesson.fact or "")):
            _refuse(lesson.text, source, after, is_vouched=lesson.vouched)
        # A summary or a headline needs no source, so only barred skills are checked.
        elif lesson.kind in ("summary", "headline") and (skill := Limits(after).barred_skill(lesson.text)):
            raise UserError(f"It names {skill}, which the profile says never to claim.")


def _refuse(wording: str, source: PlacedFact, inputs: Inputs, *, is_vouched: bool) -> None:
    verdict, faults = check_line(wording, [source], inputs)
    details = " ".join(fault.detail for fault in faults)
    if any(fault.kind == "never_claim" for fault in faults):
        raise UserError(details)
    if verdict == "refused" and not is_vouched:
        raise OverclaimError(
            f"This wording claims more than its fact. {details} If it is true, vouch for it or correct the fact."
        )
