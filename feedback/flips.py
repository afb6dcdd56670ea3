"""The smallest edits that turn a skip into a pass, or a pass into a skip. Each is tried before it is offered."""

from collections.abc import Iterator

from feedback.remedies import Remedy, exclusions, remedies_for
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.matching import Screening
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report
from pool.edits import apply
from pool.errors import UserError
from pool.schema.inputs import Inputs

# A job that fails more rules than this is a different job, not a wrong skip.
_MOST_REMEDIES = 4


def ways_to_flip(inputs: Inputs, posting: Posting, report: Report) -> list[Remedy]:
    """Smallest first."""
    if report.screening is None or report.reading is None:
        return []

    def screened(remedy: Remedy) -> Screening | None:
        try:
            return assess(apply(remedy.edits, inputs), posting, report.options, report.reading).screening
        except UserError:
            return None

    def passes(screening: Screening, so_far: Remedy, depth: int) -> Iterator[Remedy]:
        """Lifting one rule can leave others, and can bring a new one into play."""
        for remedy in remedies_for(screening.reasons[0], apply(so_far.edits, inputs)):
            joined = Remedy(f"{so_far.label} {remedy.label}".strip(), (*so_far.edits, *remedy.edits))
            after = screened(joined)
            if after and after.decision == "pass":
                yield joined
            elif after and depth < _MOST_REMEDIES:
                yield from passes(after, joined, depth + 1)

    if report.screening.decision == "skip":
        return sorted(passes(report.screening, Remedy("", ()), 1), key=lambda remedy: len(remedy.edits))
    return [remedy for remedy in exclusions(report, inputs) if (after := screened(remedy)) and after.decision == "skip"]
