import random
from itertools import product

import pytest

from feedback.evaluation.judging import sign_flip as module
from feedback.evaluation.judging.sign_flip import sign_flip


@pytest.mark.parametrize(
    ("gains", "p"), [([], 1), ([0, 0], 1), ([1] * 5, 1 / 32), ([0.001] * 4 + [0] * 50, 1 / 16), ([-1] * 5, 1)]
)
def test_known_values(gains, p):
    assert sign_flip(gains) == p


def test_it_agrees_with_trying_every_sign():
    draw = random.Random(0)
    for _ in range(40):
        steps = [draw.choice([0, 100, -100, 300, draw.randint(-1000, 1000)]) for _ in range(draw.randint(1, 8))]
        totals = [sum(choice) for choice in product(*((step, -step) for step in steps))]
        assert sign_flip(step / 1000 for step in steps) == sum(total >= sum(steps) for total in totals) / len(totals)


def test_a_sample_is_close_to_the_exact_value_in_any_order(monkeypatch):
    draw = random.Random(0)
    gains = [draw.gauss(0.02, 0.1) for _ in range(40)]
    exact = sign_flip(gains)
    monkeypatch.setattr(module, "_EXACT_LIMIT", 0)
    assert sign_flip(gains) == sign_flip(reversed(gains)) == pytest.approx(exact, abs=0.015)


def test_thousands_of_gains_are_counted_without_overflow():
    assert sign_flip([1] * 2000 + [-1] * 100) < 1e-9
