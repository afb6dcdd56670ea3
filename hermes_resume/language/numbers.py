"""The numbers in a text, however they are written: "$1.2M", "two hundred and ten", "a third"."""

import re
from typing import NamedTuple

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
NUMBER_WORDS |= {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
# A pattern for one of them in lower case, from "zero" to "ninety-nine".
SPELLED_NUMBER = "|".join([rf"(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_SMALL.split()[1:10])})", *NUMBER_WORDS])
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9, "bn": 1e9}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
# Words that give an amount without counting. A share is a percentage.
_IMPLIED = {word: place for place, word in enumerate(_ORDINALS.split(), 1)}
_IMPLIED |= {"half": 50, "halved": 50, "quarter": 25, "twice": 2, "doubled": 2, "doubling": 2, "tripled": 3}
_IMPLIED |= {"tripling": 3, "quadrupled": 4, "decade": 10, "both": 2, "once": 1}

_WORD = "|".join(sorted([*NUMBER_WORDS, *_SCALES], key=len, reverse=True))
_NUMBER = re.compile(
    r"(?<![a-z\d.])(?P<digits>\d{1,3}(?:,\d{3}){1,5}(?!\d)|\d{1,15})(?P<fraction>\.\d{1,9})?"
    rf"(?:(?P<short>mm|bn|[kmb])\b|[ -](?P<scale>{'|'.join(_SCALES)})\b)?"
    rf"|\b(?P<part>half|quarter)(?: of)? a (?P<whole>{'|'.join(_SCALES)})\b"
    rf"|\b(?P<spelled>(?:{_WORD})(?:(?:[ -]|(?<=hundred) and )(?:{_WORD})){{0,8}})\b"
    rf"|\b(?P<implied>{'|'.join(_IMPLIED)})\b",
    re.IGNORECASE,
)


class Number(NamedTuple):
    value: float
    start: int
    end: int
    # Written as a figure or spelled out, and not only implied by a word such as "doubled" or "first".
    is_counted: bool


def find_numbers(text: str) -> list[Number]:
    return [Number(_value(found), *found.span(), not found["implied"]) for found in _NUMBER.finditer(text)]


def _value(found: re.Match[str]) -> float:
    if found["implied"]:
        return _IMPLIED.get(found["implied"].casefold(), 0)
    if found["part"]:
        return _IMPLIED[found["part"].casefold()] / 100 * _SCALES[found["whole"].casefold()]
    if found["digits"]:
        scale = (_SHORT_SCALES | _SCALES).get((found["short"] or found["scale"] or "").casefold(), 1)
        return round(float(found["digits"].replace(",", "") + (found["fraction"] or "")) * scale, 9)
    total = group = 0.0
    for word in re.split("[ -]", found["spelled"].casefold()):
        if word not in _SCALES:
            group += NUMBER_WORDS.get(word, 0)
        elif _SCALES[word] < _SCALES["thousand"]:
            group = (group or 1) * _SCALES[word]
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return total + group
