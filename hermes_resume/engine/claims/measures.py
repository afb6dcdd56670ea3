"""What a number's place in its sentence says: what it counts, for which period, and as which end of a change."""

from functools import lru_cache
from itertools import dropwhile
from typing import Literal

from hermes_resume.engine.claims.grammar import REACH, Sentence, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.tokens import Word

# "Whole" is the 16 in "2 of 16", "top" ends a range, and a "change" is worked out from two numbers of the facts.
Part = Literal["", "from", "to", "whole", "top", "change"]

# The words before the old number, nearest first.
_FORMERLY = (["of", "instead"], ["from", "up"], ["from", "down"])


# Each number asks this of all its neighbours, so a run of numbers would ask the same thing a dozen times.
@lru_cache(maxsize=1024)
def change_from(word: Word, sentence: Sentence) -> Word | None:
    """For the number after "to", the number that it changed from."""
    if not word.figure:
        return None
    following = sentence.after(word, 6)
    if any(each.lower == "now" for each in sentence.before(word, 3)):
        # "It used to take 30 minutes and now takes 18."
        earlier = [each for each in sentence.before(word) if each.figure]
        if len(earlier) == 1:
            return earlier[0]
    later = next((each for each in following if each.figure), None)
    if later and [each.lower for each in sentence.before(later, 2)] in _FORMERLY and sentence.previous(word) != "by":
        # "Sales were 40, up from 30", but not "rose 10%, up from 30".
        return later if later.figure and later.figure.unit == word.figure.unit else None
    if sentence.previous(word) != "to":
        return None
    nearby = (*sentence.before(word, 7), *sentence.after(word, 5))
    return next((each for each in nearby if each.figure and sentence.previous(each) == "from"), None)


@lru_cache(maxsize=1024)
def part_of(word: Word, sentence: Sentence) -> Part:
    previous, before = sentence.previous(word), sentence.before(word, 4)
    is_ordinal = word.figure is not None and word.figure.unit == "ordinal"
    is_one_in = previous == "in" and before[1:] and before[1].figure and before[1].stem == "#1"
    is_of = previous == "of" and "instead" not in [each.lower for each in before]
    if (is_of or is_one_in) and not is_ordinal and any(each.figure for each in before):
        return "whole"
    if previous == "from" or any(change_from(each, sentence) is word for each in sentence.after(word)):
        return "from"
    if change_from(word, sentence):
        return "to"
    if before and before[0].figure and sentence.text[before[0].end : word.start] == "-":
        return "top"
    follows_a_number = len(before) > 1 and before[1].figure and before[1].clause == word.clause
    if follows_a_number and previous in {"to", "or", "and", "–"}:
        return "top"
    changes = stems_of("up") | stems_of("down")
    return "to" if previous == "to" and any(each.stem in changes for each in sentence.before(word, 7)) else ""


def counted_by(word: Word, sentence: Sentence) -> list[Word]:
    """What is counted: "nurses" in "12 nurses", and "revenue" in "$60M in revenue"."""
    following = sentence.after(word, 6)
    is_amount = word.figure is not None and word.figure.unit not in {"", "ordinal", "times"}
    following = list(dropwhile(lambda each: each.lower in listed("after_amounts"), following))
    if is_amount and following and following[0].lower in {"in", "of"}:
        following = following[1:]
    if not following or not following[0].is_content or following[0].is_period or following[0].clause != word.clause:
        return []
    return [each for each in noun_phrase(following) if not each.figure and not each.is_period]


def period_of(word: Word, sentence: Sentence) -> Word | None:
    for each in sentence.after(word, REACH // 2):
        if each.clause != word.clause or (each.figure and not change_from(each, sentence)):
            break
        if each.is_period:
            return each
    start = change_from(word, sentence)
    return period_of(start, sentence) if start and start.position < word.position else None
