"""Sorts one role's sentences into facts and asides, in order, since one may depend on another or take it back."""

import re
from dataclasses import dataclass

from hermes_resume.language.clauses import is_action, leans_on_neighbour
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.verbs import is_past
from hermes_resume.language.words import tokens
from pool.doubts import CAVEAT, doubt_about, is_deed

MAX_FACT_LENGTH = 1000
_LOOK_BACK = 8
_DEFINITE = re.compile(r"\bthe ([\w-]+)", re.IGNORECASE)
_NEW_THING = re.compile(r"(?:I )?(?:\w+ ){1,3}an? ")


@dataclass(frozen=True)
class JudgedSentence:
    position: int
    text: str
    is_fact: bool
    # The position of the fact that this one leans on.
    follows: int | None = None


class RoleSentences:
    def __init__(self) -> None:
        self._read: list[JudgedSentence] = []

    @property
    def last_is_fact(self) -> bool:
        return bool(self._read) and self._read[-1].is_fact

    def record(self, text: str, *, is_fact: bool, follows: int | None = None) -> JudgedSentence:
        self._read.append(JudgedSentence(len(self._read), text, is_fact, follows))
        return self._read[-1]

    def read(self, text: str, *, is_bullet: bool) -> list[JudgedSentence]:
        """A bullet is a fact unless any of it is in doubt. In a paragraph, each sentence must be a deed."""
        sentences, start = split_sentences(text), len(self._read)
        is_in_doubt = is_bullet and any(map(doubt_about, sentences))
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=False):
            is_first = len(self._read) == start
            if len(sentence) > MAX_FACT_LENGTH or is_in_doubt or _takes_back(following, sentence):
                self.record(sentence, is_fact=False)
            elif needed := self._leaned_on(sentence, is_first=is_first):
                is_fact = needed.is_fact and not doubt_about(sentence)
                self.record(sentence, is_fact=is_fact, follows=needed.position)
            else:
                is_fact = (is_bullet and is_first and not sentence.endswith(":")) or is_deed(sentence)
                self.record(sentence, is_fact=is_fact and not leans_on_neighbour(sentence))
        return self._read[start:]

    def _leaned_on(self, sentence: str, *, is_first: bool) -> JudgedSentence | None:
        recent = self._read[: -_LOOK_BACK - 1 : -1]
        if not recent:
            return None
        if leans_on_neighbour(sentence):
            made = (each for each in recent if _NEW_THING.match(each.text))
            return next(made, recent[0]) if is_first and recent[0].is_fact else recent[0]
        first, second, *_ = [*tokens(sentence.lower()), "", ""]
        # "Released in version 2" tells what became of the thing before it.
        if not is_first and is_past(first) and second in {"in", "as", "by"}:
            return recent[0]
        if is_action(sentence) or not any(is_past(word) for word in tokens(sentence)):
            return None
        # "Two shops adopted the workbook" needs the sentence that names the workbook.
        nouns = {noun.lower() for noun in _DEFINITE.findall(sentence)}
        if named := next((each for each in recent if nouns.intersection(tokens(each.text.lower()))), None):
            return named
        # A result is the result of the sentence before it.
        is_result = not is_first and is_deed(sentence) and (not recent[0].is_fact or is_action(recent[0].text))
        return recent[0] if is_result else None


def _takes_back(following: str, deed: str) -> bool:
    """As in "Built a recommender. It never shipped." A measured result stays true whatever came of the work."""
    return doubt_about(following[:MAX_FACT_LENGTH]) == CAVEAT and leans_on_neighbour(following) and is_action(deed)
