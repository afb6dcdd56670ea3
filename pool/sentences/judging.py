"""Sentences judged in the order they were written, since one may lean on another or take it back."""

from dataclasses import dataclass

from pool.sentences.actions import has_other_doer, is_action
from pool.sentences.asides import has_caveat, is_private
from pool.sentences.deeds import is_deed
from pool.sentences.leaning import introduces, leans_on_neighbour, makes_a_thing
from pool.sentences.lexicon import pattern, straighten
from pool.sentences.splitting import split_sentences

MAX_FACT_LENGTH = 1000
_LOOK_BACK = 8


@dataclass(frozen=True)
class Verdict:
    position: int
    text: str
    is_fact: bool
    # The position of the fact that this one leans on.
    follows: int | None = None


class Judge:
    """Reads one role's deeds from first to last."""

    def __init__(self) -> None:
        self._verdicts: list[Verdict] = []

    @property
    def last_is_fact(self) -> bool:
        return bool(self._verdicts) and self._verdicts[-1].is_fact

    def accept(self, text: str) -> int:
        return self._record(text, is_fact=True).position

    def withhold(self, text: str) -> None:
        self._record(text, is_fact=False)

    def passage(self, text: str) -> list[Verdict]:
        """A verdict on each sentence of one bullet or paragraph."""
        sentences, start = split_sentences(text), len(self._verdicts)
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
            if len(sentence) > MAX_FACT_LENGTH or not is_deed(sentence) or _takes_back(following, sentence):
                self.withhold(sentence)
            else:
                self._judge_deed(sentence, opens_passage=len(self._verdicts) == start)
        return self._verdicts[start:]

    def _judge_deed(self, text: str, *, opens_passage: bool) -> None:
        recent = self._verdicts[-_LOOK_BACK:]
        if leans_on_neighbour(text):
            needed = _antecedent(text, recent, opens_passage)
        elif not opens_passage and not is_action(text) and (not recent[-1].is_fact or is_action(recent[-1].text)):
            # A result is the result of the sentence before it.
            needed = recent[-1]
        else:
            self.accept(text)
            return
        if needed and needed.is_fact:
            self._record(text, is_fact=True, follows=needed.position)
        else:
            self.withhold(text)

    def _record(self, text: str, *, is_fact: bool, follows: int | None = None) -> Verdict:
        self._verdicts.append(Verdict(len(self._verdicts), text, is_fact, follows))
        return self._verdicts[-1]


def withholds_what_follows(text: str) -> bool:
    """Whether the bullets under this line share its reservation, as under "The platform team built:"."""
    return is_private(text) or has_caveat(text) or has_other_doer(text) or _is_inaction(text)


def _antecedent(text: str, recent: list[Verdict], opens_passage: bool) -> Verdict | None:
    if not recent or not recent[-1].is_fact:
        return recent[-1] if recent else None
    if (named := introduces(text, [verdict.text for verdict in recent])) is not None:
        return recent[named]
    made = (verdict for verdict in reversed(recent) if makes_a_thing(verdict.text))
    return next(made, recent[-1]) if opens_passage else recent[-1]


def _takes_back(following: str, deed: str) -> bool:
    """As in "Built a recommender. It never shipped." A measured result stays true whatever came of the work."""
    if len(following) > MAX_FACT_LENGTH or not has_caveat(following) or not is_action(deed):
        return False
    return leans_on_neighbour(following) or bool(pattern("afterthoughts").search(straighten(following)))


def _is_inaction(text: str) -> bool:
    return bool(pattern("inaction").match(straighten(text).removeprefix("I ")))
