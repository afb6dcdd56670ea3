"""The last look at a resume before it may be sent. A check that fails holds it."""

from collections.abc import Sequence
from datetime import date

from hermes_resume.engine.gate import legibility, truth, wording
from hermes_resume.engine.gate.truth import confirmed, settled
from hermes_resume.engine.render.fitting import Fitted
from hermes_resume.engine.values.report import GateResult
from hermes_resume.engine.values.resume import Citation, Resume
from hermes_resume.engine.values.wording import Rewording
from pool.schema.inputs import Inputs


def run_gate(
    fitted: Fitted,
    inputs: Inputs,
    gaps: Sequence[str],
    as_of: date,
    rewordings: Sequence[Rewording] = (),
) -> tuple[GateResult, ...]:
    resume, policy = fitted.resume, inputs.policy.gate
    return (
        truth.citations(resume, inputs),
        confirmed(_cited(resume), inputs),
        settled(inputs),
        wording.claims(resume, inputs, rewordings),
        wording.new_wording(resume, inputs, rewordings),
        truth.never_claim(resume, inputs),
        truth.certifications(resume, inputs.profile, as_of),
        truth.placeholders(resume),
        legibility.page_count(fitted),
        legibility.read_back(fitted),
        legibility.glyphs(fitted),
        _min_lines(len(resume.lines), policy.min_lines),
        _max_gaps(gaps, policy.max_gaps),
    )


def content_passes(resume: Resume, inputs: Inputs, gaps: Sequence[str]) -> bool:
    """Whether a resume passes the checks that a change to the inputs can flip, and that need no PDF and no model."""
    policy = inputs.policy.gate
    return (
        confirmed(_cited(resume), inputs).passed
        and settled(inputs).passed
        and truth.never_claim(resume, inputs).passed
        and truth.placeholders(resume).passed
        and _min_lines(len(resume.lines), policy.min_lines).passed
        and _max_gaps(gaps, policy.max_gaps).passed
    )


def unsupported_claims(resume: Resume, inputs: Inputs, rewordings: Sequence[Rewording]) -> tuple[str, ...]:
    """A sentence for each text that says more than its facts, or names what must never be claimed."""
    faults = (*wording.unsupported(resume, inputs, rewordings), *truth.forbidden_claims(resume, inputs))
    return tuple(dict.fromkeys(faults))


def _cited(resume: Resume) -> list[Citation]:
    return [*resume.summary_facts, *(fact for line in resume.lines for fact in line.facts)]


def _min_lines(count: int, least: int) -> GateResult:
    detail = f"Bullets printed: {count}. The policy asks for at least {least}."
    return GateResult(check="min_lines", passed=count >= least, detail=detail)


def _max_gaps(gaps: Sequence[str], most: int | None) -> GateResult:
    count = len(gaps)
    limit = "sets no limit" if most is None else f"allows {most}"
    detail = f"Required or preferred things that are missing: {count}. The policy {limit}."
    return GateResult(check="max_gaps", passed=most is None or count <= most, detail=detail)
