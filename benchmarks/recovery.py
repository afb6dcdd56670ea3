"""How much of a damaged set-up's lost score the loop wins back: python -m benchmarks.recovery DATA_FOLDER [NAME...]

The folder holds postings/all.jsonl and a folder for each candidate under candidates/. A candidate's own set-up says
which postings should pass. It is then damaged, and a scripted reviewer judges its runs on half of the employers,
saying only "pass" or "skip". Sweeps propose, and a scripted operator decides. The other employers give the score.
"""

import hashlib
import operator
from collections.abc import Sequence
from datetime import date
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import click

from benchmarks.scratch import scratch_database
from feedback.evaluation.judging.compare import compare
from feedback.evaluation.judging.scenario import Expectation, Scenario
from feedback.evaluation.judging.trial import try_side_by_side
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.screen.scope import company_words
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from pool.edits import Edit, SetPolicy, SetProfile, apply
from pool.folder import read_candidate
from pool.schema.inputs import Inputs

STRICT_PASS_SCORE = 70
SKEWED_WEIGHT = 60
LEAST_MISSED = 2
# An empty list of roles would mean that any role will do.
UNRELATED_ROLE = "Lighthouse Keeper"

# The engine's own cache is smaller than the set of postings.
reading_of = cache(read_posting)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1)
@click.option("--seed", default=0, help="Chooses which employers the reviewer sees.")
def main(data: Path, names: tuple[str, ...], seed: int) -> None:
    lines = (data / "postings/all.jsonl").read_bytes().splitlines()
    postings = [Posting.model_validate_json(line) for line in lines]
    folders = [data / "candidates" / name for name in names] or sorted((data / "candidates").glob("*/"))
    # An evaluation renders resumes only to show their gate results, which are never scored.
    with (
        scratch_database(postgres=False),
        patch("feedback.evaluation.development.compare", partial(compare, render=False)),
    ):
        for folder in folders:
            _measure(folder.name, read_candidate(folder).inputs, postings, seed)


def _measure(name: str, sound: Inputs, postings: Sequence[Posting], seed: int) -> None:
    from benchmarks.scripted_people import operate, review
    from pool.revisions import create_candidate, current_revision

    scenarios = [_as_judged_by(sound, str(number), posting) for number, posting in enumerate(postings)]
    seen = [scenario for scenario in scenarios if _is_seen(scenario.posting, seed)]
    unseen = [scenario for scenario in scenarios if not _is_seen(scenario.posting, seed)]
    missing = _missed_roles(sound, seen)
    damages: dict[str, Edit] = {
        "role": _without(missing, sound),
        "threshold": SetPolicy(field="screening.pass_score", value=STRICT_PASS_SCORE),
        "weight": SetPolicy(field="screening.weights.preferred_signals", value=SKEWED_WEIGHT),
    }
    damaged = apply(damages.values(), sound)
    click.echo(f"{name}: without {', '.join(missing)}. Reviewed: {_counted(seen)}. Unseen: {_counted(unseen)}.")

    candidate = create_candidate(name, damaged, author="benchmark")
    review(candidate, seen, reading_of)
    for decision in operate(candidate, operator.call):
        click.echo(f"  {decision}")

    recovered = current_revision(candidate)
    sides = [sound, damaged, recovered.inputs, *(apply([damage], sound) for damage in damages.values())]
    best, worst, after, *alone = _scores(sides, unseen)
    costs = ", ".join(f"{damage} {best - score:.2f}" for damage, score in zip(damages, alone, strict=True))
    share = f"{(after - worst) / (best - worst):.1%} recovered" if best > worst else "nothing was lost"
    unproven = candidate.proposals.filter(unproven=True).count()
    approvals = f"{recovered.number - 1} approvals ({unproven} unproven)"
    click.echo(f"  Points that each damage costs alone: {costs}.")
    click.echo(f"  Sound {best:.2f}, damaged {worst:.2f}, after {approvals} {after:.2f}: {share}.")


def _as_judged_by(sound: Inputs, scenario_id: str, posting: Posting) -> Scenario:
    today = date.today()
    report = assess(sound, posting, RunOptions(as_of=today), reading_of(posting))
    expect = Expectation(decision="skip" if report.status == "skipped" else "pass")
    return Scenario(id=scenario_id, posting=posting, expect=expect, as_of=today)


def _is_seen(posting: Posting, seed: int) -> bool:
    employer = " ".join(company_words(posting.company_name)) or posting.job_description
    return hashlib.sha256(f"{seed} {employer}".encode()).digest()[0] % 2 == 0


def _missed_roles(sound: Inputs, scenarios: Sequence[Scenario]) -> Sequence[str]:
    """The fewest roles whose loss skips wanted jobs. One is seldom enough, since its neighbours cover for it."""
    wanted = [scenario for scenario in scenarios if scenario.expect.decision == "pass"]

    @cache
    def missed(roles: tuple[str, ...]) -> int:
        without = apply([_without(roles, sound)], sound)
        return sum(_as_judged_by(without, one.id, one.posting).expect.decision == "skip" for one in wanted)

    targets = sound.profile.target_roles
    costliest = (max(combinations(targets, size), key=missed) for size in range(1, len(targets)))
    return next((roles for roles in costliest if missed(roles) >= LEAST_MISSED), targets)


def _without(roles: Sequence[str], sound: Inputs) -> Edit:
    left = [role for role in sound.profile.target_roles if role not in roles]
    return SetProfile(field="target_roles", value=left or [UNRELATED_ROLE])


def _counted(scenarios: Sequence[Scenario]) -> str:
    return f"{len(scenarios)} postings, {sum(one.expect.decision == 'pass' for one in scenarios)} wanted"


def _scores(sides: Sequence[Inputs], scenarios: Sequence[Scenario]) -> list[float]:
    rows = list(try_side_by_side(sides, scenarios, operator.call))
    if error := next((trial.error for row in rows for trial in row if trial.error), ""):
        raise click.ClickException(error)
    return [100 * fmean(trial.score or 0 for trial in trials) for trials in zip(*rows, strict=True)]


if __name__ == "__main__":
    main()
