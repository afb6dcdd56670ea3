"""A search over thresholds and weights, one setting at a time or a weight together with the pass score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple, cast

from feedback.sweep.proposers.interface import Idea, Study
from feedback.sweep.proposers.scoring import Effect, Flips
from pool.edits import SetPolicy
from pool.schema.policy import Policy

_WEIGHTS = (0, 10, 20, 30, 40, 60, 80, 100)
# One job put right may be luck. It is enough only if a wanted job is won back and none is lost.
_LEAST_BETTER = 2


class Setting(NamedTuple):
    field: str
    words: str
    values: Sequence[float]

    def value_in(self, policy: Policy) -> float:
        return float(attrgetter(self.field)(policy))

    def distance(self, value: float) -> float:
        """How far the value is from the default, as a share of the values tried."""
        return abs(value - self.value_in(Policy())) / max(self.values)

    def moves(self, policy: Policy) -> list[SetPolicy]:
        """Nearest the default first, so that of equally good values the least unusual wins."""
        values = sorted(self.values, key=lambda value: (self.distance(value), value))
        return [SetPolicy(field=self.field, value=value) for value in values if value != self.value_in(policy)]


_PASS_SCORE = Setting("screening.pass_score", "the score that passes", range(0, 95, 5))
_LIMITS = (
    Setting("screening.min_must_haves", "the share of required skills needed", [n / 10 for n in range(9)]),
    Setting("screening.years_tolerance", "the years that a job may ask beyond the candidate's", (0, 1, 2, 3, 5, 8)),
)
_SCORE_WEIGHTS = (
    Setting("screening.weights.coverage", "the weight of provable requirements in a job's score", _WEIGHTS[1:]),
    Setting("screening.weights.career_direction", "the weight of the work to move toward in a job's score", _WEIGHTS),
    Setting("screening.weights.strongest_signals", "the weight of the greatest strengths in a job's score", _WEIGHTS),
    Setting("screening.weights.preferred_signals", "the weight of what is nice to have in a job's score", _WEIGHTS),
)
_SELECTION = (
    Setting("selection.coverage_weight", "the weight of answering the posting in choosing lines", (30, 60, 100)),
    Setting("selection.impact_weight", "the weight of a measured result in choosing lines", (0, 25, 60)),
    Setting("selection.recency_weight", "the weight of being recent in choosing lines", (0, 15, 50)),
)
_SETTINGS = {setting.field: setting for setting in (_PASS_SCORE, *_LIMITS, *_SCORE_WEIGHTS, *_SELECTION)}

Move = tuple[SetPolicy, ...]
Tried = tuple[Move, Flips]


def search_settings(study: Study) -> Iterator[Idea]:
    yield from _ideas("screening", _best_for_decisions(study), study)
    yield from _ideas("selection", _best_for_lines(study), study)


def _best_for_decisions(study: Study) -> Iterator[tuple[Move, Effect]]:
    """Every move is ranked by decisions alone, which is quick. Only the best of each kind is scored in full."""
    kinds: dict[tuple[str, ...], list[Tried]] = defaultdict(list)
    for move, flips in _screening_moves(study):
        if _is_enough(flips, study):
            kinds[tuple(edit.field for edit in move)].append((move, flips))
    for tried in kinds.values():
        move, flips = max(tried, key=lambda pair: (pair[1].net, -_distance_added(pair[0], study)))
        if effect := study.scorer.effect(move, among={*flips.righted, *flips.wronged}):
            yield move, effect


def _screening_moves(study: Study) -> Iterator[Tried]:
    policy = study.inputs.policy
    today = policy.screening.pass_score
    thresholds = {int(score): SetPolicy(field=_PASS_SCORE.field, value=score) for score in _PASS_SCORE.values}
    thresholds.pop(today, None)
    others = [edit for setting in (*_LIMITS, *_SCORE_WEIGHTS) for edit in setting.moves(policy)]
    alone, *with_others = study.scorer.flips([(), *((edit,) for edit in others)], [today, *thresholds])
    yield from (((threshold,), alone[score]) for score, threshold in thresholds.items())
    for edit, flips in zip(others, with_others, strict=True):
        yield (edit,), flips[today]
        # A weight shifts every score, so the right weight may only show at another pass score.
        if _SETTINGS[edit.field] in _SCORE_WEIGHTS:
            for score, threshold in thresholds.items():
                each_half_helps = flips[score].net > max(alone[score].net, flips[today].net)
                if each_half_helps:
                    yield (threshold, edit), flips[score]


def _is_enough(flips: Flips, study: Study) -> bool:
    if flips.net != 1 or flips.wronged:
        return flips.net >= _LEAST_BETTER
    return study.scorer.reports[flips.righted[0]].status == "skipped"


def _distance_added(move: Move, study: Study) -> float:
    """How much further the move takes its settings from their defaults. Negative if it brings them closer."""
    changes = ((_SETTINGS[edit.field], cast("float", edit.value)) for edit in move)
    return sum(one.distance(value) - one.distance(one.value_in(study.inputs.policy)) for one, value in changes)


def _best_for_lines(study: Study) -> Iterator[tuple[Move, Effect]]:
    """Tried only where reviewers asked for other lines. Elsewhere, more weight on coverage would always score best."""
    unmet = study.scorer.with_unmet_expectations()
    if len(unmet) < _LEAST_BETTER:
        return
    for setting in _SELECTION:
        tried = [(move, study.scorer.effect([move], among=unmet)) for move in setting.moves(study.inputs.policy)]
        helpful = [(move, effect.gain) for move, effect in tried if effect and len(effect.better) >= _LEAST_BETTER]
        if helpful:
            move, _ = max(helpful, key=lambda pair: pair[1])
            if effect := study.scorer.effect([move]):
                yield (move,), effect


def _ideas(aim: str, found: Iterator[tuple[Move, Effect]], study: Study) -> Iterator[Idea]:
    for move, effect in sorted(found, key=lambda pair: (-pair[1].gain, _distance_added(pair[0], study))):
        if effect.gain > 0:
            changes = ", and ".join(_in_words(edit, study.inputs.policy) for edit in move)
            yield Idea(f"Change {changes}.", move, effect.sentence, effect.better, aim=aim)


def _in_words(edit: SetPolicy, policy: Policy) -> str:
    setting = _SETTINGS[edit.field]
    return f"{setting.words} from {setting.value_in(policy):g} to {edit.value}"
