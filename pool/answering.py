"""Asks a stored candidate about their unconfirmed lines, and saves the answers as one revision."""

from collections.abc import Mapping

from django.db import transaction

from pool.confirming import EvidenceLine, confirmation_edits, evidence_lines, waiting_lines
from pool.errors import ConflictError
from pool.models import Candidate, Revision
from pool.revisions import apply_edits, locked_revision
from pool.schema.inputs import Inputs


def lines_to_ask(inputs: Inputs) -> list[EvidenceLine]:
    """Each distinct line once, since an answer holds wherever the same words stand. A copy in doubt is preferred."""
    lines = waiting_lines(inputs)
    asked: dict[str, EvidenceLine] = {}
    for line in sorted(lines, key=lambda line: line.starts_ticked):
        asked.setdefault(line.key, line)
    return [line for line in lines if asked[line.key] is line]


@transaction.atomic
def answer_lines(candidate: Candidate, answers: Mapping[str, bool], *, author: str) -> Revision | None:
    """`answers` says for each line's key whether it may print. None if the evidence says all that already."""
    inputs = locked_revision(candidate).inputs
    waiting = {line.key for line in waiting_lines(inputs)}
    lines = list(evidence_lines(inputs))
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
