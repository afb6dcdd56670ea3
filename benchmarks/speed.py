"""What a resume and a screening cost, as ratios to a bare WeasyPrint page timed in the same run.

python -m benchmarks.speed CANDIDATE POSTINGS [--resumes 1000] [--starts 5] [--no-batches] [--no-peers]
"""

import os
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
from hermes_resume.commands._embedding import prepare_embedding_model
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
# As `screen` runs. Forcing would answer the asks of jobs that are skipped.
UNFORCED = RunOptions(as_of=date.today())
MANAGE = Path(__file__).parents[1] / "manage.py"
TAILOR = ["tailor", "--force", "--out", "out"]
BARE_STYLES = "@page { size: letter } body { font: 10pt sans-serif }"
COLD_BARE_PAGE = """
import sys
from weasyprint import CSS, HTML
HTML(string=sys.argv[1]).write_pdf("bare.pdf", stylesheets=[CSS(string=sys.argv[2])])
"""
WARM_UP = 5
SELECTIONS = 20
POOL_GROWTH = 10


@click.command(help=__doc__)
@click.argument("candidate", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("postings_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--resumes", default=100, type=click.IntRange(min=1), show_default=True)
@click.option("--starts", default=5, type=click.IntRange(min=1), show_default=True, help="Cold starts of each kind.")
@click.option("--batches/--no-batches", default=True, help="Time large batches too, which takes minutes.")
@click.option("--peers/--no-peers", "with_peers", default=True, help="Time other renderers too.")
def main(candidate: Path, postings_file: Path, resumes: int, starts: int, batches: bool, with_peers: bool) -> None:
    inputs = read_candidate(candidate).inputs
    postings = read_posting_files([postings_file])
    # Before anything is timed, so that every figure has the model, if it is turned on.
    prepare_embedding_model()
    cost, report = batch_costs(inputs, postings, resumes)
    memory = peak_megabytes()
    click.echo(f"Facts ranked by {report.options.likeness}. The last resume is {report.status}.")
    show(f"Median CPU time over {resumes} resumes", cost, cost["bare page"])
    cold, cold_cpu = cold_starts(candidate, postings, starts)
    show(f"Median elapsed time over {starts} cold starts", cold, cold["bare page"])
    show("Their CPU time, on all cores", cold_cpu, cold_cpu["bare page"])
    met = []
    if batches:
        in_batch = {
            "resume": one_more(TAILOR, candidate, postings, 100),
            "screening": one_more(["screen", "--json"], candidate, postings, 2000),
        }
        show("One more in a batch", in_batch, cost["bare page"])
        met.append(meets("one more screening / bare page", in_batch["screening"] / cost["bare page"], 0.3))
    met += [
        meets("cold resume / cold bare page", cold["resume"] / cold["bare page"], 2),
        meets("resume on one core / bare page", cost["resume"] / cost["bare page"], 3),
        meets(f"selection, pool x{POOL_GROWTH} / pool x1", selection_growth(inputs, postings), POOL_GROWTH),
        meets("peak memory, MB", memory, 500),
    ]
    if with_peers and report.resume:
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
        samples["screening"].append(cpu_seconds(partial(assess, inputs, next(ahead), UNFORCED)))
    return {name: statistics.median(seconds[WARM_UP:]) for name, seconds in samples.items()}, report


def cold_starts(candidate: Path, postings: list[Posting], starts: int) -> tuple[dict[str, float], dict[str, float]]:
    """Elapsed and CPU seconds of a new process for each posting. A first turn, not counted, compiles the bytecode."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    elapsed, cpu = defaultdict(list), defaultdict(list)

    def run(name: str, folder: str, *arguments: str | Path) -> None:
        start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, check=True, capture_output=True)
        elapsed[name].append(time.perf_counter() - start)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        cpu[name].append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)

    def medians(samples: dict[str, list[float]]) -> dict[str, float]:
        return {name: statistics.median(seconds[1:]) for name, seconds in samples.items()}

    for posting in islice(cycle(postings), 1 + starts):
        with TemporaryDirectory() as folder:
            Path(folder, "posting.jsonl").write_text(posting.model_dump_json(), encoding="utf-8")
            run("resume", folder, MANAGE, *TAILOR, candidate.resolve(), "posting.jsonl")
            report = Report.model_validate_json(next(Path(folder, "out").glob("*.json")).read_bytes())
            run("bare page", folder, "-c", COLD_BARE_PAGE, bare_html(report), BARE_STYLES)
    return medians(elapsed), medians(cpu)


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
    stylesheet = CSS(string=BARE_STYLES, font_config=fonts)

    def print_bullets(report: Report) -> object:
        html = HTML(string=bare_html(report), url_fetcher=fetcher)
        return html.write_pdf(font_config=fonts, stylesheets=[stylesheet])

    return print_bullets


def bare_html(report: Report) -> str:
    return "".join(f"<p>{escape(line.text)}</p>" for line in report.lines)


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


def show(heading: str, costs: dict[str, float], bare_page: float) -> None:
    click.echo(heading)
    for name, seconds in costs.items():
        click.echo(f"  {name:<28}{seconds * 1000:8.1f} ms  {seconds / bare_page:6.2f} bare pages")


def meets(name: str, value: float, limit: float) -> bool:
    click.echo(f"{name:<32}{value:8.2f}  (at most {limit}: {'met' if value <= limit else 'missed'})")
    return value <= limit


if __name__ == "__main__":
    main()
