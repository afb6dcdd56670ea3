"""The waiting lines of a stored candidate as questions, and a person's answers as one revision."""

from collections.abc import Mapping

from django.db import transaction

from pool.confirming import PoolLine, confirmation_edits, pool_lines, waiting_lines
from pool.errors import ConflictError
from pool.models import Candidate, Revision
from pool.revisions import apply_edits, locked_revision
from pool.schema.inputs import Inputs


def lines_to_ask(inputs: Inputs) -> list[PoolLine]:
    """One answer counts wherever the same words stand, so they are asked once: where they are in doubt, if anywhere."""
    lines = waiting_lines(inputs)
    asked: dict[str, PoolLine] = {}
    for line in sorted(lines, key=lambda line: line.starts_ticked):
        asked.setdefault(line.key, line)
    return [line for line in lines if asked[line.key] is line]


@transaction.atomic
def answer_lines(candidate: Candidate, answers: Mapping[str, bool], *, author: str) -> Revision | None:
    """`answers` says for each line's key whether it may print. None if the pool says all that already."""
    inputs = locked_revision(candidate).inputs
    waiting = {line.key for line in waiting_lines(inputs)}
    lines = list(pool_lines(inputs))
    known, printing = {line.key: line for line in lines}, {line.key for line in lines if line.prints}
    for key, prints in answers.items():
        if key not in known:
            raise ConflictError("Nothing was saved: one of these lines has been changed or removed. Look again.")
        if key not in waiting and prints != (key in printing):
            outcome = "won't print" if prints else "may print"
            raise ConflictError(
                f"Nothing was saved: “{known[key].item.text}” has been answered already, and {outcome}. "
                "Change that in the evidence."
            )
    if not (edits := confirmation_edits(inputs, answers)):
        return None
    count = len(waiting.intersection(answers))
    return apply_edits(candidate, edits, author=author, reason=f"Confirm {count} line{'' if count == 1 else 's'}")
