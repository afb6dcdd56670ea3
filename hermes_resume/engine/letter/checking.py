"""Rendering a letter and putting it through the gate. Not for the web server's threads."""

from collections.abc import Iterator
from datetime import date

from hermes_resume.engine.export.printable import Printable
from hermes_resume.engine.gate import legibility
from hermes_resume.engine.gate.truth import confirmed, forbidden_in
from hermes_resume.engine.letter.layout import WHAT, letterhead, printable_letter
from hermes_resume.engine.letter.support import claim_faults
from hermes_resume.engine.letter.values import Letter
from hermes_resume.engine.letter.writing import write_letter
from hermes_resume.engine.render.fitting import Fitted
from hermes_resume.engine.render.markup import page_source, paragraphs_html
from hermes_resume.engine.render.printing import print_pages
from hermes_resume.engine.select.lessons import for_job
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import GateResult, Report, gate_result
from hermes_resume.engine.values.resume import Resume
from pool.schema.inputs import Inputs

_NO_EVIDENCE = "No line of the resume can be told as a sentence. Edit the letter, or start some facts with a verb."


def make_letter(inputs: Inputs, posting: Posting, report: Report, today: date | None = None) -> tuple[Letter, bytes]:
    """The letter with its gate's results, and its PDF. Without `today`, it is written on the run's own day."""
    worded = for_job(inputs, report.reading or Reading())
    return checked(write_letter(worded, posting, report, today or report.options.as_of), inputs, report)


def checked(letter: Letter, inputs: Inputs, report: Report) -> tuple[Letter, bytes]:
    inputs = for_job(inputs, report.reading or Reading())
    head, printable = letterhead(report), printable_letter(letter, report)
    fitted = _rendered(head, printable, draft=False)
    claims = (head.header.headline, *head.header.credentials, *letter.assertions)
    ours = [sentence for sentence in letter.claims if not sentence.vouched_by]
    held = [] if report.status == "ready" else ["Its resume is held."]
    gate = (
        gate_result("resume", held, otherwise="Its resume is ready."),
        gate_result(
            "citations",
            _uncited(letter, inputs),
            otherwise="Every claim cites facts of one role, or a person vouches for it.",
        ),
        confirmed((fact for sentence in ours for fact in sentence.facts), inputs),
        gate_result(
            "claims",
            _unsupported(letter, inputs),
            otherwise="Unless vouched for, no sentence says more than its facts.",
        ),
        gate_result(
            "never_claim", forbidden_in(claims, inputs), otherwise="Nothing that must never be claimed is in it."
        ),
        GateResult(check="page_count", passed=fitted.pages == 1, detail=f"Pages: {fitted.pages}. A letter gets 1."),
        legibility.read_back(fitted, printable.paragraphs),
        legibility.glyphs(fitted),
    )
    if all(result.passed for result in gate):
        return letter.model_copy(update={"gate": gate, "status": "ready"}), fitted.pdf
    return letter.model_copy(update={"gate": gate, "status": "held"}), _rendered(head, printable, draft=True).pdf


def _rendered(head: Resume, printable: Printable, *, draft: bool) -> Fitted:
    source = page_source(head, draft=draft, what=WHAT, markup=paragraphs_html(printable.paragraphs, head))
    return Fitted(head, *print_pages(source))


def _uncited(letter: Letter, inputs: Inputs) -> Iterator[str]:
    if not letter.claims:
        yield _NO_EVIDENCE
    roles = {placed.fact.id: placed.role.id for placed in inputs.placed_facts() if not placed.fact.hidden}
    for sentence in letter.claims:
        cited = {roles.get(citation.id) for citation in sentence.facts}
        if not sentence.vouched_by and (len(cited) != 1 or None in cited):
            yield f"“{sentence.claim}” doesn't rest on the visible facts of one role."


def _unsupported(letter: Letter, inputs: Inputs) -> Iterator[str]:
    for sentence in letter.claims:
        if not sentence.vouched_by and (faults := claim_faults(sentence, inputs)):
            yield f"“{sentence.claim}” says more than its facts. {' '.join(fault.detail for fault in faults)}"
