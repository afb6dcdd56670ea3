import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hermes_resume.commands._batch import Crash, run_batch, run_overlapped
from hermes_resume.commands._embedding import embedding_meanwhile, prepare_embedding_model
from hermes_resume.commands._exports import Exports, read_formats
from hermes_resume.commands._out_folder import OutFolder, file_stems
from hermes_resume.commands._postings import (
    as_of_option,
    candidate_argument,
    model_if_configured,
    postings_argument,
    read_files,
    warn_of_expired,
)
from hermes_resume.engine.render.printing import printing_in_a_child, renderer_problem
from pool.errors import UserError

if TYPE_CHECKING:
    from hermes_resume.engine.pipeline import Outcome
    from hermes_resume.engine.values.model import ModelCall
    from hermes_resume.engine.values.posting import Posting
    from hermes_resume.engine.values.report import GateResult, Report, RunOptions
    from pool.schema.inputs import Inputs


@click.command()
@candidate_argument
@postings_argument
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write to.")
@click.option("--force", is_flag=True, help="Make a resume even for a posting that would be skipped.")
@click.option("--accept-wording", is_flag=True, help="Accept the model's lines whose verdict is `supported`.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    callback=read_formats,
    metavar="LIST",
    help="Also write docx, md, txt or json.",
)
@click.option("--letter", is_flag=True, help="Also write a cover letter for each resume.")
@as_of_option
def command(
    candidate: Path,
    posting_files: tuple[Path, ...],
    out: Path,
    force: bool,
    accept_wording: bool,
    formats: tuple[str, ...],
    letter: bool,
    as_of: date,
) -> None:
    """Write a report and, unless the posting is skipped, a PDF resume for each posting."""
    until_the_end = click.get_current_context().with_resource
    until_the_end(printing_in_a_child())
    embed = until_the_end(embedding_meanwhile())
    inputs, postings = read_files(candidate, posting_files)
    warn_of_expired(postings, as_of)
    # From the last, since the engine starts from the first, and so neither repeats the other's work.
    embed(reversed([fact.text for *_, fact in inputs.placed_facts() if not fact.hidden]))
    embed(skill for group in inputs.profile.skills.provable.values() for skill in group)
    # Imported only now, so that those are embedded meanwhile.
    from hermes_resume.engine.pipeline import Outcome, failed_report
    from hermes_resume.engine.values.report import RunOptions

    if problem := renderer_problem():
        raise UserError(problem)
    options = RunOptions(as_of=as_of, force=force, model=model_if_configured(), accept_wording=accept_wording)
    stems = file_stems([posting.external_job_id for posting in postings])
    exports, folder = Exports(formats, letter), OutFolder(out)
    endings = [".json", ".pdf", *exports.endings()]
    folder.reserve(stems, endings, inputs.profile)
    prepare_embedding_model()
    results = _tailor_all(inputs, postings, options)

    statuses: Counter[str] = Counter()
    summaries = []
    calls: list[ModelCall] = []
    waits_for_a_person = False
    for stem, (posting, result) in zip(stems, results, strict=True):
        report, pdf = (
            Outcome(failed_report(posting, options, result.error), None) if isinstance(result, Crash) else result
        )
        files, cover = exports.make(inputs, posting, report)
        report_json = f"{report.model_dump_json(indent=2)}\n".encode()
        folder.write(stem, {**dict.fromkeys(endings), ".json": report_json, ".pdf": pdf, **files})
        statuses[report.status] += 1
        calls += report.calls
        waits_for_a_person |= any(result.check == "new_wording" and not result.passed for result in report.gate)
        summaries.append(f"{report.status:<8} {out / stem}{'.pdf' if pdf else '.json'}  {_cause(report)}".rstrip())
        if cover and cover.status != report.status:
            summaries.append(f"{'':<8} Its letter is held. {_failures(cover.gate)}")
    click.echo("\n".join(summaries))
    click.echo(", ".join(f"{count} {status}" for status, count in statuses.most_common()), err=True)
    if calls:
        click.echo(_usage(calls), err=True)
    if waits_for_a_person:
        click.echo(
            "Read each held resume beside its report's `rewordings`. --accept-wording accepts them unread.", err=True
        )
    if statuses["failed"]:
        sys.exit(1)


def _tailor_all(
    inputs: "Inputs", postings: "Sequence[Posting]", options: "RunOptions"
) -> "Iterator[tuple[Posting, Outcome | Crash]]":
    from hermes_resume.engine.pipeline import next_question, tailor

    if not (settings := options.model):
        return run_batch(partial(tailor, inputs, options=options), postings, label="Tailoring", items_per_process=10)

    from hermes_resume.engine.llm.endpoint import ask, calls_at_once

    def consult(posting: "Posting") -> "list[ModelCall]":
        calls: list[ModelCall] = []
        while not any(call.error for call in calls) and (question := next_question(inputs, posting, options, calls)):
            calls.append(ask(settings, question))
        return calls

    def finish(posting: "Posting", calls: "list[ModelCall]") -> "Outcome":
        return tailor(inputs, posting, options, calls)

    return run_overlapped(consult, finish, postings, label="Tailoring", threads=calls_at_once())


def _usage(calls: "Sequence[ModelCall]") -> str:
    sent, received = sum(call.input_tokens or 0 for call in calls), sum(call.output_tokens or 0 for call in calls)
    costs = [call.cost for call in calls if call.cost is not None]
    cost = f" Cost: {sum(costs):.4f}." if costs else ""
    warnings = dict.fromkeys(f"Warning: {call.warning}" for call in calls if call.warning)
    return "\n".join([f"Model calls: {len(calls)}. Tokens: {sent:,} in, {received:,} out.{cost}", *warnings])


def _cause(report: "Report") -> str:
    if report.status == "skipped":
        return report.skip_reason
    return report.error or _failures(report.gate)


def _failures(gate: "Sequence[GateResult]") -> str:
    return " ".join(result.detail for result in gate if not result.passed)
