"""How much of a damaged set-up's lost score the loop wins back: python -m benchmarks.recovery DATA_FOLDER [NAME...]

The folder holds postings/all.jsonl and a folder for each candidate under candidates/. A candidate's own set-up says
which postings should pass. It is then damaged, and a scripted reviewer judges its runs on half of the employers,
saying only "pass" or "skip". Sweeps propose, and a scripted operator decides. The other employers give the score.
"""

import hashlib
import operator
import os
import tempfile
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from statistics import fmean

import click

from feedback.judging.scenario import Expectation, Scenario
from feedback.judging.trial import reading_of, try_all
from hermes_resume.commands._database import open_database
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.screen.scope import company_words
from hermes_resume.engine.titles import title_matches
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from pool.edits import Edit, RemoveFromProfile, SetPolicy, apply
from pool.folder import read_candidate
from pool.schema.inputs import Inputs

STRICT_PASS_SCORE = 70
SKEWED_WEIGHT = 60


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
@click.option("--seed", default=0, help="Chooses which employers the reviewer sees.")
def main(data: Path, names: tuple[str, ...], seed: int) -> None:
    lines = (data / "postings/all.jsonl").read_bytes().splitlines()
    postings = [Posting.model_validate_json(line) for line in lines]
    folders = [data / "candidates" / name for name in names] or sorted((data / "candidates").glob("*/"))
    with tempfile.TemporaryDirectory() as scratch:
        # Neither the user's database nor their model is touched.
        for variable in [name for name in os.environ if name.startswith("HERMES_")]:
            del os.environ[variable]
        os.environ.update(HERMES_DATA_DIR=scratch, DJANGO_SETTINGS_MODULE="hermes_resume.settings")
        open_database()
        for folder in folders:
            _measure(folder.name, read_candidate(folder).inputs, postings, seed)


def _measure(name: str, sound: Inputs, postings: Sequence[Posting], seed: int) -> None:
    from benchmarks.scripted_people import operate, review
    from pool.revisions import create_candidate, current_revision

    scenarios = [_as_judged_by(sound, str(number), posting) for number, posting in enumerate(postings)]
    seen = [scenario for scenario in scenarios if _is_seen(scenario.posting, seed)]
    unseen = [scenario for scenario in scenarios if not _is_seen(scenario.posting, seed)]
    role = _most_missed_role(sound, seen)
    damage: list[Edit] = [
        RemoveFromProfile(field="target_roles", value=role),
        SetPolicy(field="screening.pass_score", value=STRICT_PASS_SCORE),
        SetPolicy(field="screening.weights.preferred_signals", value=SKEWED_WEIGHT),
    ]
    damaged = apply(damage, sound)
    click.echo(f"{name}: without “{role}”. Reviewed: {_counted(seen)}. Unseen: {_counted(unseen)}.")

    candidate = create_candidate(name, damaged, author="benchmark")
    review(candidate, seen)
    for decision in operate(candidate, operator.call):
        click.echo(f"  {decision}")

    recovered = current_revision(candidate)
    best, worst, after = (_score(inputs, unseen) for inputs in (sound, damaged, recovered.inputs))
    share = f"{(after - worst) / (best - worst):.1%} recovered" if best > worst else "nothing was lost"
    click.echo(f"  Sound {best:.2f}, damaged {worst:.2f}, after {recovered.number - 1} approvals {after:.2f}: {share}.")


def _as_judged_by(sound: Inputs, scenario_id: str, posting: Posting) -> Scenario:
    today = date.today()
    report = assess(sound, posting, RunOptions(as_of=today), reading_of(posting))
    expect = Expectation(decision="skip" if report.status == "skipped" else "pass")
    return Scenario(id=scenario_id, posting=posting, expect=expect, as_of=today)


def _is_seen(posting: Posting, seed: int) -> bool:
    employer = " ".join(company_words(posting.company_name)) or posting.job_description
    return hashlib.sha256(f"{seed} {employer}".encode()).digest()[0] % 2 == 0


def _most_missed_role(sound: Inputs, scenarios: Sequence[Scenario]) -> str:
    """The one whose loss skips the most wanted jobs, and then the one that the most of them match."""
    wanted = [scenario for scenario in scenarios if scenario.expect.decision == "pass"]

    def loss(role: str) -> tuple[int, int]:
        without = apply([RemoveFromProfile(field="target_roles", value=role)], sound)
        skipped = sum(_as_judged_by(without, one.id, one.posting).expect.decision == "skip" for one in wanted)
        return skipped, sum(title_matches(reading_of(one.posting).title, role) for one in wanted)

    return max(sound.profile.target_roles, key=loss)


def _counted(scenarios: Sequence[Scenario]) -> str:
    return f"{len(scenarios)} postings, {sum(one.expect.decision == 'pass' for one in scenarios)} wanted"


def _score(inputs: Inputs, scenarios: Sequence[Scenario]) -> float:
    trials = try_all(inputs, scenarios)
    if error := next((trial.error for trial in trials if trial.error), ""):
        raise click.ClickException(error)
    return 100 * fmean(trial.score or 0 for trial in trials)


if __name__ == "__main__":
    main()
