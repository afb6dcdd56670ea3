import shutil
import sys
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hermes_resume.commands._batch import Crash, run_batch
from hermes_resume.commands._embedding import prepare_embedding_model
from hermes_resume.commands._postings import (
    as_of_option,
    candidate_argument,
    postings_argument,
    read_files,
    warn_of_expired,
)

if TYPE_CHECKING:
    from hermes_resume.engine.values.report import Report

_AFTER_SCREENING = {"lines", "runners_up", "gate", "resume", "rewordings", "calls"}
_HEADINGS = ("Score", "Decision", "Posting", "Job", "Why skipped, or gaps")
_MAX_JOB_WIDTH = 48


@click.command()
@candidate_argument
@postings_argument
@click.option("--json", "as_json", is_flag=True, help="Print each posting's report as a line of JSON.")
@as_of_option
def command(candidate: Path, posting_files: tuple[Path, ...], as_json: bool, as_of: date) -> None:
    """Rank postings for a candidate, best first, and say why any would be skipped."""
    from hermes_resume.engine.pipeline import assess, failed_report
    from hermes_resume.engine.values.report import RunOptions

    inputs, postings = read_files(candidate, posting_files)
    warn_of_expired(postings, as_of)
    prepare_embedding_model()
    options = RunOptions(as_of=as_of)
    results = run_batch(partial(assess, inputs, options=options), postings, label="Screening", items_per_process=200)
    reports = [
        failed_report(posting, options, result.error) if isinstance(result, Crash) else result
        for posting, result in results
    ]
    reports.sort(key=_rank, reverse=True)
    if as_json:
        for report in reports:
            click.echo(report.model_dump_json(exclude=_AFTER_SCREENING).encode())
    else:
        _print_table([_HEADINGS, *map(_row, reports)])
    if any(report.status == "failed" for report in reports):
        sys.exit(1)


def _rank(report: "Report") -> tuple[bool, int]:
    screening = report.screening
    return (screening.decision == "pass", screening.score) if screening else (False, -1)


def _row(report: "Report") -> tuple[str, ...]:
    if not report.screening or not report.reading:
        return "", "failed", report.posting_id, "", report.error
    job = ", ".join(filter(None, (report.reading.title, report.reading.company)))
    gaps = f"Gaps: {', '.join(report.gaps)}" if report.gaps else ""
    why = report.skip_reason if report.status == "skipped" else gaps
    return str(report.screening.score), report.screening.decision, report.posting_id, _cut(job, _MAX_JOB_WIDTH), why


def _print_table(rows: list[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for score, *cells, why in rows:
        padded = (cell.ljust(width) for cell, width in zip(cells, widths[1:], strict=False))
        start = "  ".join((score.rjust(widths[0]), *padded))
        if sys.stdout.isatty():
            why = _cut(why, max(40, shutil.get_terminal_size().columns - len(start) - 2))
        click.echo(f"{start}  {why}".rstrip())


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
