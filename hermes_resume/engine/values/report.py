"""Every decision of a run, with its reason."""

from collections.abc import Iterable
from datetime import date
from typing import Literal

from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Requirement, Screening
from hermes_resume.engine.values.model import ModelCall, ModelSettings
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.resume import Line, Resume
from hermes_resume.engine.values.wording import Rewording, WordingDecision
from hermes_resume.language.likeness import LikenessName
from pool.schema.base import Value


class RunOptions(Value):
    """What a run depends on beside the inputs and the posting."""

    as_of: date
    force: bool = False
    model: ModelSettings | None = None
    # How facts are ranked against asks. None takes the best that this machine has, and the report records which.
    likeness: LikenessName | None = None
    # Accept every new wording that passes the claim checker, unless `wording` rejects it.
    accept_wording: bool = False
    wording: tuple[WordingDecision, ...] = ()


class RunnerUp(Value):
    line: Line
    # Why it lost, as a sentence for the reviewer.
    reason: str


class GateResult(Value):
    check: str
    passed: bool
    detail: str = ""


class Report(Value):
    """Every decision of a run. `asks` is empty in a report that 0.2.0 stored."""

    format: Literal[1] = 1
    posting_id: str
    status: Literal["ready", "held", "skipped", "failed"]
    engine_version: str
    options: RunOptions
    # Only a failed run can lack a reading or a screening.
    reading: Reading | None = None
    screening: Screening | None = None
    requirements: tuple[Requirement, ...] = ()
    # In the posting's order. For a job that a hard rule skips, only rules answer them.
    asks: tuple[Ask, ...] = ()
    lines: tuple[Line, ...] = ()
    runners_up: tuple[RunnerUp, ...] = ()
    gaps: tuple[str, ...] = ()
    gate: tuple[GateResult, ...] = ()
    resume: Resume | None = None
    rewordings: tuple[Rewording, ...] = ()
    calls: tuple[ModelCall, ...] = ()
    error: str = ""

    @property
    def skip_reason(self) -> str:
        reasons = self.screening.reasons if self.screening else ()
        return next((reason.detail or reason.rule for reason in reasons), "")


def gate_result(check: str, faults: Iterable[str], *, otherwise: str) -> GateResult:
    """The check passes if there are no faults, and then `otherwise` is its detail."""
    detail = " ".join(dict.fromkeys(faults))
    return GateResult(check=check, passed=not detail, detail=detail or otherwise)
