"""The checks that a person has seen every line that prints, and settled every doubt."""

from collections.abc import Iterable

from hermes_resume.engine.gate.result import verdict
from hermes_resume.engine.values.report import GateResult
from hermes_resume.engine.values.resume import Citation
from pool.confirming import open_doubts
from pool.schema.inputs import Inputs


def confirmed(cited: Iterable[Citation], inputs: Inputs) -> GateResult:
    count = len({fact.id for fact in cited if not inputs.is_confirmed(fact.text)})
    lines = "1 line that nobody has" if count == 1 else f"{count} lines that nobody has"
    faults = [f"It prints {lines} confirmed. Confirm the candidate's new lines, then make it again."] if count else []
    return verdict("confirmed", faults, otherwise="A person has confirmed every line.")


def settled(inputs: Inputs) -> GateResult:
    questions = [doubt.question for doubt in open_doubts(inputs)]
    remedy = "Correct the value or say that it is right, then make the resume again."
    return verdict("doubts", [*questions, remedy] if questions else [], otherwise="Nothing that was read is in doubt.")
