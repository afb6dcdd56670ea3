"""What a resume and a screening cost, as ratios to a bare WeasyPrint page timed in the same run.

python -m benchmarks.speed CANDIDATE POSTINGS [--resumes 1000]
"""

import resource
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import partial
from html import escape
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from weasyprint import CSS, HTML, URLFetcher
from weasyprint.text.fonts import FontConfiguration

from benchmarks import peers
from hermes_resume.engine.pipeline import assess, likeness_of, tailor
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.select import select
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import Report, RunOptions
from pool.folder import read_candidate
from pool.schema.evidence import Fact, Role
from pool.schema.inputs import Inputs

OPTIONS = RunOptions(as_of=date.today(), force=True)
MANAGE = Path(__file__).parents[1] / "manage.py"
WARM_UP = 5
SELECTIONS = 20
POOL_GROWTH = 10


@click.command(help=__doc__)
@click.argument("candidate", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("postings_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--resumes", default=100, type=click.IntRange(min=1), show_default=True)
def main(candidate: Path, postings_file: Path, resumes: int) -> None:
    inputs = read_candidate(candidate).inputs
    postings = read_posting_files([postings_file])
    cost, report = batch_costs(inputs, postings, resumes)
    memory = peak_megabytes()
    in_batch = {
        "resume": one_more(["tailor", "--force", "--out", "out"], candidate, postings, 100),
        "screening": one_more(["screen", "--json"], candidate, postings, 2000),
    }

    for heading, costs in ((f"Median CPU time over {resumes} resumes", cost), ("One more in a batch", in_batch)):
        click.echo(heading)
        for name, seconds in costs.items():
            click.echo(f"  {name:<28}{seconds * 1000:8.1f} ms  {seconds / cost['bare page']:6.2f} bare pages")
    met = [
        meets("one more resume / bare page", in_batch["resume"] / cost["bare page"], 3),
        meets("one more screening / bare page", in_batch["screening"] / cost["bare page"], 0.3),
        meets(f"selection, pool x{POOL_GROWTH} / pool x1", selection_growth(inputs, postings), POOL_GROWTH),
        meets("peak memory, MB", memory, 500),
    ]
    if report.resume:
        click.echo("Peers, rendering the last resume alone (elapsed time)")
        for name, elapsed in peers.timings(report.resume).items():
            click.echo(f"  {name:<28}{'not installed' if elapsed is None else f'{elapsed * 1000:8.1f} ms'}")
    sys.exit(0 if all(met) else 1)


def batch_costs(inputs: Inputs, postings: list[Posting], resumes: int) -> tuple[dict[str, float], Report]:
    """The three take turns, so that a busy machine slows them alike."""
    bare_page = bare_printer()
    samples = defaultdict(list)
    # Screening runs half the file ahead, so that neither it nor the resume finds its posting in a cache.
    ahead = islice(cycle(postings), len(postings) // 2, None)
    for posting in islice(cycle(postings), WARM_UP + resumes):
        start = time.process_time()
        report = tailor(inputs, posting, OPTIONS).report
        samples["resume"].append(time.process_time() - start)
        samples["bare page"].append(cpu_seconds(partial(bare_page, report)))
        samples["screening"].append(cpu_seconds(partial(assess, inputs, next(ahead), OPTIONS)))
    return {name: statistics.median(seconds[WARM_UP:]) for name, seconds in samples.items()}, report


def one_more(arguments: list[str], candidate: Path, postings: list[Posting], count: int) -> float:
    """The elapsed seconds that one more posting adds to the real command, which shares a batch among the cores."""

    def elapsed(size: int) -> float:
        # No two are the same text, so none is answered from a cache.
        rows = (
            posting.model_copy(update={"external_job_id": str(n), "job_description": f"{posting.job_description} {n}"})
            for n, posting in enumerate(islice(cycle(postings), size))
        )
        with TemporaryDirectory() as folder:
            Path(folder, "batch.jsonl").write_text("\n".join(row.model_dump_json() for row in rows), encoding="utf-8")
            command: list[str | Path] = [sys.executable, MANAGE, *arguments, candidate.resolve(), "batch.jsonl"]
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
            return time.perf_counter() - start

    return (elapsed(3 * count) - elapsed(count)) / (2 * count)


def bare_printer() -> Callable[[Report], object]:
    fonts, fetcher = FontConfiguration(), URLFetcher()
    stylesheet = CSS(string="@page { size: letter } body { font: 10pt sans-serif }", font_config=fonts)

    def print_bullets(report: Report) -> object:
        html = HTML(string="".join(f"<p>{escape(line.text)}</p>" for line in report.lines), url_fetcher=fetcher)
        return html.write_pdf(font_config=fonts, stylesheets=[stylesheet])

    return print_bullets


def selection_growth(inputs: Inputs, postings: list[Posting]) -> float:
    larger = enlarged(inputs)
    ratios = []
    for posting in postings[:SELECTIONS]:
        reading = read_posting(posting)
        ratios.append(selection_seconds(larger, posting, reading) / selection_seconds(inputs, posting, reading))
    return statistics.median(ratios)


def selection_seconds(inputs: Inputs, posting: Posting, reading: Reading) -> float:
    report = assess(inputs, posting, OPTIONS, reading)
    likeness = likeness_of(report.options)
    arguments = (inputs, reading, report.requirements, OPTIONS.as_of, posting.job_description, report.asks, likeness)
    select(*arguments)
    return cpu_seconds(partial(select, *arguments))


def enlarged(inputs: Inputs) -> Inputs:
    """Every role with ten numbered variants of each of its facts."""

    def variant(fact: Fact, number: int) -> Fact:
        follows = fact.follows and f"{fact.follows}-{number}"
        return Fact(id=f"{fact.id}-{number}", text=f"{fact.text.rstrip('.')} at site {number}.", follows=follows)

    def grown(role: Role) -> Role:
        facts = tuple(variant(fact, number) for number in range(POOL_GROWTH) for fact in role.facts)
        return role.model_copy(update={"facts": facts})

    entries = tuple(entry.model_copy(update={"roles": tuple(map(grown, entry.roles))}) for entry in inputs.entries)
    return inputs.model_copy(update={"entries": entries})


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def meets(name: str, value: float, limit: float) -> bool:
    click.echo(f"{name:<32}{value:8.2f}  (at most {limit}: {'met' if value <= limit else 'missed'})")
    return value <= limit


if __name__ == "__main__":
    main()
