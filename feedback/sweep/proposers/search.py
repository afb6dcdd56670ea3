"""A search over thresholds and weights, one setting at a time."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from feedback.sweep.proposers.interface import Idea, Study
from feedback.sweep.proposers.scoring import Effect
from pool.edits import SetPolicy
from pool.schema.policy import Policy

_WEIGHTS = (0, 10, 20, 30, 40, 60, 80, 100)
# One job put right may be luck.
_LEAST_BETTER = 2


class Setting(NamedTuple):
    field: str
    words: str
    values: Sequence[float]

    def value_in(self, policy: Policy) -> float:
        return float(attrgetter(self.field)(policy))

    def moves(self, policy: Policy) -> list[SetPolicy]:
        """Nearest the default first, so that of equally good values the least unusual wins."""
        values = sorted(self.values, key=lambda value: (abs(value - self.value_in(Policy())), value))
        return [SetPolicy(field=self.field, value=value) for value in values if value != self.value_in(policy)]


_SCREENING = (
    Setting("screening.pass_score", "the score that passes", range(0, 95, 5)),
    Setting("screening.min_must_haves", "the share of required skills needed", [n / 10 for n in range(9)]),
    Setting("screening.years_tolerance", "the years that a job may ask beyond the candidate's", (0, 1, 2, 3, 5, 8)),
    Setting("screening.weights.coverage", "the weight of skills in a job's score", _WEIGHTS[1:]),
    Setting("screening.weights.career_direction", "the weight of career direction in a job's score", _WEIGHTS),
    Setting("screening.weights.strongest_signals", "the weight of strengths in a job's score", _WEIGHTS),
    Setting("screening.weights.preferred_signals", "the weight of preferences in a job's score", _WEIGHTS),
)
_SELECTION = (
    Setting("selection.coverage_weight", "the weight of requirements in choosing lines", (30, 60, 100)),
    Setting("selection.impact_weight", "the weight of results in choosing lines", (0, 25, 60)),
    Setting("selection.recency_weight", "the weight of recency in choosing lines", (0, 15, 50)),
)


def search_settings(study: Study) -> Iterator[Idea]:
    yield from _ideas("screening", _best_for_decisions(study), study)
    yield from _ideas("selection", _best_for_lines(study), study)


Move = tuple[Setting, SetPolicy, Effect]


def _best_for_decisions(study: Study) -> Iterator[Move]:
    """Every value is ranked by decisions alone, which is quick. Only each setting's best is scored in full."""
    moves = {setting.field: setting.moves(study.inputs.policy) for setting in _SCREENING}
    flips = iter(study.scorer.flips([move for tried in moves.values() for move in tried]))
    for setting in _SCREENING:
        tried = [(move, next(flips)) for move in moves[setting.field]]
        move, flipped = max(tried, key=lambda pair: len(pair[1].righted) - len(pair[1].wronged))
        if len(flipped.righted) - len(flipped.wronged) < _LEAST_BETTER:
            continue
        if effect := study.scorer.effect([move], among={*flipped.righted, *flipped.wronged}):
            yield setting, move, effect


def _best_for_lines(study: Study) -> Iterator[Move]:
    """Tried only where reviewers asked for other lines: coverage alone would always vote for its own weight."""
    unmet = study.scorer.with_unmet_wishes()
    if len(unmet) < _LEAST_BETTER:
        return
    for setting in _SELECTION:
        tried = [(move, study.scorer.effect([move], among=unmet)) for move in setting.moves(study.inputs.policy)]
        helpful = [(move, effect.gain) for move, effect in tried if effect and len(effect.better) >= _LEAST_BETTER]
        if helpful:
            move, _ = max(helpful, key=lambda pair: pair[1])
            if effect := study.scorer.effect([move]):
                yield setting, move, effect


def _ideas(aim: str, moves: Iterator[Move], study: Study) -> Iterator[Idea]:
    for setting, move, effect in sorted(moves, key=lambda found: -found[2].gain):
        if effect.gain > 0:
            summary = f"Change {setting.words} from {setting.value_in(study.inputs.policy):g} to {move.value}."
            yield Idea(summary, (move,), effect.sentence, effect.better, aim=aim)
