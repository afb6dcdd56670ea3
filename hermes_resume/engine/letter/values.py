from typing import Literal

from hermes_resume.engine.values.report import GateResult
from hermes_resume.engine.values.resume import Citation
from pool.schema.base import Value


class Sentence(Value):
    # Words that claim nothing, or that copy a title and an employer from the pool.
    frame: str = ""
    # What it says of the candidate, which `facts` must support.
    claim: str = ""
    facts: tuple[Citation, ...] = ()
    # The posting's sentences, where `frame` names its requirements.
    quotes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.frame, self.claim)))


class Letter(Value):
    """Held until it has passed the gate."""

    status: Literal["ready", "held"] = "held"
    date: str
    employer: str
    greeting: str
    body: tuple[tuple[Sentence, ...], ...]
    closing: str
    gate: tuple[GateResult, ...] = ()

    @property
    def claims(self) -> list[Sentence]:
        return [sentence for paragraph in self.body for sentence in paragraph if sentence.claim]
