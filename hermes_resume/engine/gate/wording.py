"""Checks on every text that isn't the candidate's own sentence."""

from collections.abc import Iterator, Sequence

from hermes_resume.engine.llm.rewording.printing import facts_as_worded, on_the_page
from hermes_resume.engine.values.report import GateResult, gate_result
from hermes_resume.engine.values.resume import Resume
from hermes_resume.engine.values.wording import Rewording
from hermes_resume.engine.write.joining import write_line
from pool.schema.inputs import Inputs, PlacedFact

_REMEDY = "Correct the fact if it says too little, or change the wording."


def claims(resume: Resume, inputs: Inputs, rewordings: Sequence[Rewording]) -> GateResult:
    faults = list(unsupported(resume, inputs, rewordings))
    return gate_result("claims", [*faults, _REMEDY] if faults else [], otherwise="No wording says more than its facts.")


def new_wording(resume: Resume, inputs: Inputs, rewordings: Sequence[Rewording]) -> GateResult:
    count = sum(new.status == "pending" for new in on_the_page(rewordings, resume, inputs))
    waiting = "1 line of the model's wording waits" if count == 1 else f"{count} lines of the model's wording wait"
    faults = [f"{waiting} to be accepted or rejected."] if count else []
    return gate_result("new_wording", faults, otherwise="No wording waits for a person.")


def unsupported(resume: Resume, inputs: Inputs, rewordings: Sequence[Rewording]) -> Iterator[str]:
    pool = {placed.fact.id: placed for placed in inputs.placed_facts()}
    worded = facts_as_worded(inputs, rewordings)
    for line in resume.lines:
        # A line with no source fails the check on citations.
        if not (cited := [pool[citation.id] for citation in line.facts if citation.id in pool]):
            continue
        # A stored wording is a person's, and a model's was judged before it got here.
        if line.text != write_line(tuple(worded[placed.fact.id] for placed in cited)):
            yield from _faults(line.text, cited, inputs)
    if resume.summary not in {"", inputs.profile.summary}:
        sources = (pool[citation.id] for citation in resume.summary_facts if citation.id in pool)
        yield from _faults(resume.summary, [placed for placed in sources if not placed.fact.hidden], inputs)


def _faults(text: str, cited: Sequence[PlacedFact], inputs: Inputs) -> list[str]:
    # A resume in the candidate's own sentences never pays for loading the checker.
    from hermes_resume.engine.claims import check_line

    found, faults = check_line(text, cited, inputs)
    details = " ".join(fault.detail for fault in faults)
    return [f"“{text}” says more than its facts. {details}"] if found == "refused" else []
