from collections.abc import Iterable

from hermes_resume.engine.values.report import GateResult


def verdict(check: str, faults: Iterable[str], *, otherwise: str) -> GateResult:
    detail = " ".join(dict.fromkeys(faults))
    return GateResult(check=check, passed=not detail, detail=detail or otherwise)
