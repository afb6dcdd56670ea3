"""What became of each line that a model was asked to reword."""

from typing import Literal

from hermes_resume.engine.values.resume import Citation
from pool.schema.base import Value

# In place of a fact's id, for the summary. No fact can have it.
SUMMARY = ":summary"

ClaimVerdict = Literal["supported", "check", "refused"]


class ClaimFault(Value):
    """One way in which a line differs from its facts."""

    kind: str
    # The words at fault, as the line or its facts spell them.
    words: str
    # A sentence for the reviewer.
    detail: str


class WordingDecision(Value):
    """A person's word on exactly this text. It says nothing about any other text for the same fact."""

    id: str
    text: str
    accepted: bool


class Rewording(Value):
    """What became of one fact that was sent to the model, or of the summary, whose `id` is `:summary`.

    With the status `pending` or `accepted` the model's `text` prints, and with any other the candidate's `own` does.
    `pending` waits for a person and holds the resume. `rejected` is a person's decision. `refused` is a check's, for
    the `faults` given, and nobody can overrule it. `unchecked` needed a person in a run that asks none. `unchanged`
    differs only in capitals and commas, and `missing` had no text in the reply.
    """

    # A fact's id, or `SUMMARY`.
    id: str
    # What prints without the model.
    own: str
    # The model's text. Empty if it gave none.
    text: str = ""
    facts: tuple[Citation, ...] = ()
    status: Literal["pending", "accepted", "rejected", "refused", "unchecked", "unchanged", "missing"]
    verdict: ClaimVerdict = "supported"
    faults: tuple[ClaimFault, ...] = ()

    @property
    def prints(self) -> bool:
        return self.status in {"pending", "accepted"}
