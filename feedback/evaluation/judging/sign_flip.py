"""The paired one-sided sign-flip test."""

import random
from collections.abc import Iterable, Sequence
from itertools import compress
from math import gcd
from operator import add

from hermes_resume.engine.values.coverage import DECIMALS

# The most additions that an exact count may take, which is a few tenths of a second.
_EXACT_LIMIT = 4_000_000
_DRAWS = 9_999


def sign_flip(gains: Iterable[float]) -> float:
    """The chance of a total at least this high if each gain were as likely to have been a loss of the same size.

    It is exact for small inputs and sampled with a fixed seed for large ones, so the same gains always give the same p.
    """
    steps = [step for gain in gains if (step := round(gain * 10**DECIMALS))]
    unit = gcd(*steps)
    # Sorted, so that the order of the scenarios can't change a sampled result.
    sizes = sorted(abs(step) // unit for step in steps)
    lost = sum(-step // unit for step in steps if step < 0)
    return _exact(sizes, lost) if len(sizes) * lost <= _EXACT_LIMIT else _sampled(sizes, lost)


def _exact(sizes: Sequence[int], lost: int) -> float:
    """A total is at least as high exactly when the sizes given a minus sign add up to no more than `lost`."""
    ways_to_lose = [1] + [0] * lost
    for size in sizes:
        ways_to_lose[size:] = map(add, ways_to_lose[size:], ways_to_lose)
    return sum(ways_to_lose) / (1 << len(sizes))


def _sampled(sizes: Sequence[int], lost: int) -> float:
    draw = random.Random(0)
    coins = (map(int, f"{draw.getrandbits(len(sizes)):0{len(sizes)}b}") for _ in range(_DRAWS))
    as_high = sum(sum(compress(sizes, is_minus)) <= lost for is_minus in coins)
    # The observed signs count as one draw, so a sample never claims p = 0.
    return (as_high + 1) / (_DRAWS + 1)
