"""The whole career, for no posting and with no page budget."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from hermes_resume.engine.gate import run_gate
from hermes_resume.engine.render.fitting import draft_pdf, fit
from hermes_resume.engine.select.drafts import draft_lines
from hermes_resume.engine.select.lessons import fact_lessons, for_job, line_order
from hermes_resume.engine.select.records import mentionable
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.resume import Line, Mention, Resume
from hermes_resume.engine.write.compose import compose
from pool.schema.inputs import Inputs


class Complete(NamedTuple):
    pdf: bytes
    # Why it is marked as a draft. Empty if it is ready.
    faults: tuple[str, ...]
    # A sentence for each fact that isn't hidden and yet may not print.
    left_out: tuple[str, ...]


def complete_resume(inputs: Inputs, as_of: date) -> Complete:
    # Only the lessons with no condition hold for an empty posting.
    inputs, order = for_job(inputs, Reading()), line_order(inputs, Reading())
    drafts, refused = draft_lines(inputs, fact_lessons(inputs.policy.lessons, Reading()))
    everything: list[Line | Mention] = [Mention(entry=entry.id) for entry in mentionable(inputs)]
    everything += (draft.line for draft in drafts)

    def unlimited(chosen: Sequence[Line | Mention]) -> Resume:
        resume = compose(inputs, (), chosen, as_of, first=order)
        # Nothing needs more than a page for each thing on it.
        budget = {"pages": 2 + len(everything) + len(resume.entries), "drops_stray_page": False}
        return resume.model_copy(update={"page": resume.page.model_copy(update=budget)})

    fitted = fit(everything, len(everything), unlimited)
    faults = tuple(result.detail for result in run_gate(fitted, inputs, (), as_of) if not result.passed)
    left_out = tuple(f"“{each.line.text}” is left out. {each.reason}" for each in refused)
    return Complete(draft_pdf(fitted) if faults else fitted.pdf, faults, left_out)
