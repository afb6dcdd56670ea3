"""As much English conjugation as it takes to drop a subject."""

import re
from pathlib import Path

from hermes_resume.engine.word_lists import read_word_list

_IRREGULAR = [line.split() for line in read_word_list(Path(__file__).with_name("irregular_verbs.txt"))]
_ING_OF_PAST = {past: ing for past, _, ing in _IRREGULAR}
_PAST_OF_PARTICIPLE = {participle: past for past, participle, _ in _IRREGULAR}
# "Need", "speed" and "exceed" only look past.
_REGULAR_PAST = re.compile(r"[a-z]{2,}(?<!e)ed|(?:agr|fr|guarant|refer)eed")


def is_past(word: str) -> bool:
    verb = word.rpartition("-")[2]
    return verb in _ING_OF_PAST or _REGULAR_PAST.fullmatch(verb) is not None


def past_of_participle(word: str) -> str | None:
    prefix, hyphen, verb = word.rpartition("-")
    if verb in _PAST_OF_PARTICIPLE:
        return prefix + hyphen + _PAST_OF_PARTICIPLE[verb]
    return word if is_past(word) else None


def ing_form(past: str) -> str:
    prefix, hyphen, verb = past.rpartition("-")
    if verb in _ING_OF_PAST:
        return prefix + hyphen + _ING_OF_PAST[verb]
    if verb.endswith("ied"):
        return f"{past[:-3]}ying"
    return f"{past[:-1] if verb.endswith('eed') else past[:-2]}ing"
