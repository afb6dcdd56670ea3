from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from hermes_resume.commands._database import one_or_all
from pool.schema.base import one_line

if TYPE_CHECKING:
    from feedback.sweep.status import CandidateStatus


@click.command()
@click.argument("slug", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each candidate.")
def command(slug: str | None, as_json: bool) -> None:
    """Print what waits for an operator, and the last sweep's metrics, for SLUG or for every candidate."""
    candidates = one_or_all(slug)
    from feedback.sweep.status import status_of

    for status in map(status_of, candidates):
        click.echo(status.model_dump_json() if as_json else "\n".join(_lines(status)))


def _lines(status: "CandidateStatus") -> Iterator[str]:
    yield f"{status.candidate}, revision {status.revision}"
    yield f"  Proposals waiting: {len(status.proposals)}"
    yield from (f"    {one_line(proposal.summary)}" for proposal in status.proposals)
    yield f"  Questions waiting: {len(status.questions)}"
    yield from (f"    {question.text}" for question in status.questions)
    yield f"  Remarks with no edit: {status.remarks_without_edit}"
    if schedule := status.schedule:
        yield f"  Schedule: every {schedule.every_hours} h{', paused' * schedule.paused}"
    if (last := status.last_sweep) is None:
        yield f"  No metrics yet. Run `hermes-resume sweep {status.candidate}`."
        return
    days = (last.metrics.end - last.metrics.start).days
    yield f"  The {days} days before the last sweep, on {last.finished_at:%Y-%m-%d %H:%M %Z}:"
    yield from (f"    {label:22}{figure}" for label, figure in last.metrics.in_words())
    yield from (f"  {problem}" for problem in last.problems)
