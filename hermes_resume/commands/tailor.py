import sys
from collections import Counter
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hermes_resume.commands._batch import Crash, run_batch
from hermes_resume.commands._file_names import file_stems
from hermes_resume.commands._postings import (
    as_of_option,
    candidate_argument,
    postings_argument,
    read_files,
    skip_reason,
)
from pool.errors import UserError

if TYPE_CHECKING:
    from hermes_resume.engine.values.report import Report


@click.command()
@candidate_argument
@postings_argument
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write to.")
@click.option("--force", is_flag=True, help="Make a resume even for a posting that would be skipped.")
@as_of_option
def command(candidate: Path, posting_files: tuple[Path, ...], out: Path, force: bool, as_of: date) -> None:
    """Write a report and, unless the posting is skipped, a PDF resume for each posting."""
    from hermes_resume.engine.pipeline import Outcome, failed_report, tailor
    from hermes_resume.engine.render import renderer_problem
    from hermes_resume.engine.values.report import RunOptions

    inputs, postings = read_files(candidate, posting_files)
    if problem := renderer_problem():
        raise UserError(problem)
    options = RunOptions(as_of=as_of, force=force)
    stems = file_stems([posting.external_job_id for posting in postings])
    results = run_batch(partial(tailor, inputs, options=options), postings, label="Tailoring", items_per_process=10)

    statuses: Counter[str] = Counter()
    summaries = []
    for stem, (posting, result) in zip(stems, results, strict=True):
        report, pdf = (
            Outcome(failed_report(posting, options, result.error), None) if isinstance(result, Crash) else result
        )
        _write(out, stem, report, pdf)
        statuses[report.status] += 1
        summaries.append(f"{report.status:<8} {out / stem}{'.pdf' if pdf else '.json'}  {_cause(report)}".rstrip())
    click.echo("\n".join(summaries))
    click.echo(", ".join(f"{count} {status}" for status, count in statuses.most_common()), err=True)
    if statuses["failed"]:
        sys.exit(1)


def _write(out: Path, stem: str, report: "Report", pdf: bytes | None) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
        # An earlier run's resume must not stand beside a report that has none.
        (out / f"{stem}.pdf").unlink(missing_ok=True)
        (out / f"{stem}.json").write_text(report.model_dump_json(indent=2) + "\n", encoding="utf-8")
        if pdf:
            (out / f"{stem}.pdf").write_bytes(pdf)
    except OSError as error:
        raise UserError(
            f"{error.filename or out}: It can't be written: {error.strerror}. Choose another --out."
        ) from error


def _cause(report: "Report") -> str:
    if report.status == "skipped":
        return skip_reason(report)
    return report.error or " ".join(result.detail for result in report.gate if not result.passed)
