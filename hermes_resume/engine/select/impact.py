"""How much a line shows for itself, whatever the posting: a measured change beats a size, which beats a duty."""

import re
from pathlib import Path

from hermes_resume.engine.write.resume_form import is_first_person
from hermes_resume.language.stems import stems
from hermes_resume.language.words import read_word_list

_WEAK_OPENINGS = read_word_list(Path(__file__).with_name("weak_openings.txt"))
_OUTCOME_STEMS = stems(" ".join(read_word_list(Path(__file__).with_name("outcome_words.txt"))))

# Not a year, a version or part of a name such as S3.
_QUANTITY = re.compile(r"(?<![\w.,-])(?<!version )(?!(?:19|20)\d\d\b)\d")
_MEASURE = re.compile(r"[$€£₹¥]\d|\d ?(?:%|x\b|percent|million|billion)|\d,\d{3}")
_BEFORE_AND_AFTER = re.compile(r"\bfrom [^;]{0,20}?\d[^;]{0,30}? to [^;]{0,10}?(?:\d|zero)")
# "…, returning 3 days a month to the team".
_COUNTED_RESULT = re.compile(r", (?!including|using|covering|serving|spanning)[a-z]+ing [^,;]{0,30}\d")
_SETBACK = re.compile(r"\bnever (?:was )?[a-z]+ed\b|\bno longer\b|\bwas(?:n't| not) [a-z]+ed\b")


def states_outcome(text: str) -> bool:
    """Whether it says what came of the work, in words or as a measured change."""
    has_figure = any(pattern.search(text) for pattern in (_MEASURE, _BEFORE_AND_AFTER, _COUNTED_RESULT))
    return has_figure or not _OUTCOME_STEMS.isdisjoint(stems(text))


def impact(text: str) -> float:
    """From -1 to 1."""
    has_quantity = _QUANTITY.search(text) is not None
    has_outcome = not _OUTCOME_STEMS.isdisjoint(stems(text))
    is_measured = _MEASURE.search(text) is not None
    shows_change = _BEFORE_AND_AFTER.search(text) is not None or (has_outcome and is_measured)
    strength = 0.35 * has_quantity + 0.2 * has_outcome + 0.2 * is_measured + 0.25 * shows_change
    reads_weakly = text.lower().startswith(_WEAK_OPENINGS) or is_first_person(text)
    reads_weakly |= text.lower().startswith("responsible for") and not has_quantity
    return max(-1.0, strength - 0.4 * reads_weakly - (_SETBACK.search(text) is not None))
