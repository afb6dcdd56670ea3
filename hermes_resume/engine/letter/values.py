from datetime import datetime
from typing import Literal

from hermes_resume.engine.values.report import GateResult
from hermes_resume.engine.values.resume import Citation
from pool.schema.base import Value


class Sentence(Value):
    # Words that claim nothing, or that copy a title, an employer or a credential from the inputs.
    frame: str = ""
    # What it says of the candidate, which `facts` must support unless a person vouches for it.
    claim: str = ""
    facts: tuple[Citation, ...] = ()
    # The posting's words, where `frame` names what it asks for.
    quotes: tuple[str, ...] = ()
    # The ids of the roles, and the names of the degrees and certificates, that `frame` copies.
    roles: tuple[str, ...] = ()
    credentials: tuple[str, ...] = ()
    vouched_by: str = ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.frame, self.claim)))


class Drafted(Value):
    """A model's sentence, with the claim checker's word on it."""

    sentence: Sentence
    verdict: Literal["supported", "check", "refused"]
    faults: tuple[str, ...] = ()


class LetterChange(Value):
    """The letter as a person typed it. A blank line parts two paragraphs."""

    author: str
    at: datetime
    greeting: str
    body: str
    reason: str = ""


class Letter(Value):
    """Held until it has passed the gate."""

    status: Literal["ready", "held"] = "held"
    date: str
    job: str = ""
    employer: str
    greeting: str
    body: tuple[tuple[Sentence, ...], ...]
    # Why the candidate wants the job, which only a person can write.
    reason: tuple[Sentence, ...] = ()
    closing: str
    gate: tuple[GateResult, ...] = ()
    # Oldest first.
    edits: tuple[LetterChange, ...] = ()
    # Saved, and waiting to be rendered.
    pending: LetterChange | None = None
    # Nothing of it prints until a person saves it as an edit.
    draft: tuple[tuple[Drafted, ...], ...] = ()

    @property
    def paragraphs(self) -> list[tuple[Sentence, ...]]:
        """The reason comes before the farewell."""
        place = max(len(self.body) - 1, 1)
        return list(filter(None, (*self.body[:place], self.reason, *self.body[place:])))

    @property
    def sentences(self) -> list[Sentence]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    @property
    def claims(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.claim]

    @property
    def assertions(self) -> list[str]:
        """Where a barred skill counts."""
        return [self.without_names(sentence.claim) for sentence in self.claims]

    def without_names(self, text: str) -> str:
        """To name the job or the employer is to claim neither."""
        text = text.replace(f"position of {self.job}", "position") if self.job else text
        return text.replace(f"at {self.employer}", "there") if self.employer else text
