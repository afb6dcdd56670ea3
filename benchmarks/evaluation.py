"""How long an edit that changes 20 of 200 scenarios takes to evaluate, with no model.

python -m benchmarks.evaluation CANDIDATE POSTINGS

The edit lowers the pass score. Postings that pass are preferred for the other 180, since a skip costs far less.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

import click

from feedback.evaluation.judging.compare import compare
from feedback.evaluation.judging.scenario import Expectation, Scenario, scenario_line
from feedback.evaluation.judging.trial import try_all
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from pool.folder import read_candidate
from pool.schema.inputs import Inputs

Result = TypeVar("Result")

MANAGE = Path(__file__).parents[1] / "manage.py"
OPTIONS = RunOptions(as_of=date.today())
SCENARIOS = 200
CHANGED = 20
LIMIT_SECONDS = 10


@click.command(help=__doc__)
@click.argument("candidate", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("postings_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(candidate: Path, postings_file: Path) -> None:
    with TemporaryDirectory() as folder:
        strict, mended, suite = (Path(folder, name) for name in ("strict", "mended", "scenarios.jsonl"))
        challenger = with_pass_score(candidate, mended, 40)
        scenarios, pass_score = choose(challenger, read_posting_files([postings_file]))
        champion = with_pass_score(candidate, strict, pass_score)
        suite.write_text("\n".join(map(scenario_line, scenarios)), encoding="utf-8")
        passes = sum(scenario.expect.decision == "pass" for scenario in scenarios)
        click.echo(f"{len(scenarios)} scenarios, of which {passes} pass. The pass score goes from {pass_score} to 40.")

        printed, cold = timed("The command, from a cold start", lambda: evaluate(strict, mended, suite))
        known = try_all(champion, scenarios)
        cases, warm = timed(
            "All in development, the champion known",
            lambda: compare(champion, challenger, scenarios, champion_trials=known),
        )
    changed = sum(case.changed for case in cases)
    click.echo(f"Changed: {changed}. The command's verdict: {json.loads(printed)['verdict']}.")
    met = changed == CHANGED and max(cold, warm) < LIMIT_SECONDS
    click.echo(f"{CHANGED} changed, in under {LIMIT_SECONDS} seconds elapsed: {'met' if met else 'missed'}")
    sys.exit(0 if met else 1)


def with_pass_score(candidate: Path, copy: Path, pass_score: int) -> Inputs:
    shutil.copytree(candidate / "pool", copy / "pool")
    shutil.copyfile(candidate / "profile.yaml", copy / "profile.yaml")
    (copy / "policy.yaml").write_text(f"screening:\n  pass_score: {pass_score}\n", encoding="utf-8")
    return read_candidate(copy).inputs


def choose(inputs: Inputs, postings: list[Posting]) -> tuple[list[Scenario], int]:
    """The scenarios, and the pass score that skips exactly `CHANGED` of those that should pass."""
    scores, skipped = {}, []
    for posting in {posting.job_description: posting for posting in postings}.values():
        report = assess(inputs, posting, OPTIONS)
        screening, is_readable = report.screening, report.reading and report.reading.readable
        if not screening or screening.decision == "skip":
            skipped.append(posting)
        # The pass score doesn't apply to a posting that names no skills, or isn't in English.
        elif is_readable and any(part.name == "coverage" for part in screening.parts):
            scores[posting] = screening.score
    weakest = sorted(scores, key=scores.__getitem__)[:CHANGED]
    pass_score = max((scores[posting] for posting in weakest), default=0) + 1
    chosen = [*weakest, *(posting for posting in scores if scores[posting] >= pass_score), *skipped][:SCENARIOS]
    if len(weakest) < CHANGED or len(chosen) < SCENARIOS:
        raise click.UsageError(f"It takes {SCENARIOS} different postings, of which at least {CHANGED} pass.")
    scenarios = [
        Scenario(
            id=posting.external_job_id,
            posting=posting,
            expect=Expectation(decision="pass" if posting in scores else "skip"),
            as_of=OPTIONS.as_of,
        )
        for posting in chosen
    ]
    return scenarios, pass_score


def evaluate(*paths: Path) -> bytes:
    no_model = {name: value for name, value in os.environ.items() if not name.startswith("HERMES_LLM_")}
    command: list[str | Path] = [sys.executable, MANAGE, "evaluate", *paths, "--json"]
    return subprocess.run(command, env=no_model, check=True, stdout=subprocess.PIPE).stdout


def timed(name: str, work: Callable[[], Result]) -> tuple[Result, float]:
    """CPU time is this process's and its children's."""
    cpu, start = sum(os.times()[:4]), time.perf_counter()
    result = work()
    cpu, elapsed = sum(os.times()[:4]) - cpu, time.perf_counter() - start
    click.echo(f"{name:<42}{cpu:6.1f} s CPU {elapsed:6.1f} s elapsed")
    return result, elapsed


if __name__ == "__main__":
    main()
