"""How often the tuning rule calls an edit improved, on simulated scores.

python -m benchmarks.promotion [--edits 2000]
"""

import random
from collections.abc import Callable
from functools import partial

import click

from feedback.evaluation.judging.compare import Case
from feedback.evaluation.judging.trial import Trial
from feedback.evaluation.judging.verdict import judge_development, judge_holdout

# Draws one scenario's scores, before and after an edit with the given true gain.
Noise = Callable[[random.Random, float], tuple[float, float]]

SCENARIOS = 60
REAL_GAIN = 0.05


def drift(spread: float, draw: random.Random, gain: float) -> tuple[float, float]:
    """Every score moves by the gain plus normal noise. Scores aren't clipped, so the true gain is exact."""
    return 0.75, 0.75 + draw.gauss(gain, spread)


def flips(share: float, draw: random.Random, gain: float) -> tuple[float, float]:
    """`share` of the decisions flip, either way alike. The gain comes from further wrong decisions put right."""
    roll = draw.random()
    if roll < share / 2:
        return 1, 0
    return (0, 1) if roll < share + gain else (1, 1)


NOISES: dict[str, Noise] = {
    **{f"Scores drift, spread {points} points": partial(drift, points / 100) for points in (3, 5, 7, 10, 15, 20)},
    **{f"Decisions flip, {percent}% at random": partial(flips, percent / 100) for percent in (0, 10)},
}


def improved_share(noise: Noise, gain: float, edits: int, scenarios: int = SCENARIOS) -> float:
    draw = random.Random(1)

    def case() -> Case:
        before, after = (Trial(scenario_id="", score=score) for score in noise(draw, gain))
        return Case(scenario_id="", before=before, after=after)

    def is_improved() -> bool:
        # Each scenario's side is a coin's toss, as with a hash, so the halves are seldom equal.
        held_back = draw.getrandbits(scenarios).bit_count()
        development = judge_development([case() for _ in range(scenarios - held_back)], scenarios)
        holdout = [case() for _ in range(held_back)] if development.promising else []
        return judge_holdout(development, holdout).verdict == "improved"

    return sum(is_improved() for _ in range(edits)) / edits


@click.command(help=__doc__)
@click.option("--edits", default=2000, type=click.IntRange(min=1), show_default=True)
@click.option("--scenarios", default=SCENARIOS, type=click.IntRange(min=1), show_default=True)
def main(edits: int, scenarios: int) -> None:
    click.echo(f"{f'Called improved, {scenarios} scenarios':<36}{'No gain':>9}{'5 points':>10}")
    for name, noise in NOISES.items():
        idle, real = (improved_share(noise, gain, edits, scenarios) for gain in (0, REAL_GAIN))
        click.echo(f"{name:<36}{idle:>9.1%}{real:>10.1%}")


if __name__ == "__main__":
    main()
