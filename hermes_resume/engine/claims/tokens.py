"""A sentence as words, in which a number or a period ("a day", "daily") is one word however it is spelled."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from hermes_resume.engine.claims.lexicon import LISTS, listed, pattern, stem

_SMALL, _TENS, _ORDINALS = (LISTS["numbers"][name].split() for name in ("small", "tens", "ordinals"))
_VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_SCALES: dict[str, float] = LISTS["scales"]
_HEDGES = {name: re.compile(words, re.IGNORECASE) for name, words in LISTS["hedges"].items()}
_PERIODS = {word: unit for unit, words in LISTS["periods"].items() for word in words.split()}
_MULTIPLES = {"doubl": 2, "twic": 2, "tripl": 3, "quadrupl": 4}
_SHARES = {"half": 50, "third": 100 / 3, "quarter": 25, "fifth": 20, "thirds": 200 / 3, "quarters": 75}
_CURRENCIES = {"dollar": "$", "usd": "$", "euro": "€", "eur": "€", "gbp": "£", "rupee": "₹"}

_SCALE = "|".join(word for word in _SCALES if len(word) > 2)
_SPELLED = "|".join(_VALUES)
_UNDER_100 = rf"(?>(?:{'|'.join(_TENS)})[ -](?:{'|'.join(_SMALL[1:10])})\b|(?:{_SPELLED})\b)"
# In "between two hundred and three hundred", the scale comes again, so a second number has begun.
_IN_WORDS = rf"""(?:{_UNDER_100}|a(?=[ ](?:{_SCALE}|decade)\b))
    (?:[ -](?P<scale>{_SCALE})\b(?:(?:[ ]and)?[ ]{_UNDER_100}(?![ -](?P=scale)|-))?){{0,4}}"""
_HEDGE = "|".join(LISTS["hedges"].values()).replace(" ", "[ ]")
_TOKEN = re.compile(
    rf"""(?:(?P<hedge>{_HEDGE})[ ]?)?
    (?:(?P<part>(?:an?[ ])?(?:half|quarter)(?:[ ]of)?(?:[ -]a)?)[ -]
       (?:(?P<part_scale>{_SCALE})\b(?:[ -](?P<part_unit>{"|".join(_CURRENCIES)})s?\b)?|(?P<part_percent>percent\b))
      |(?P<one_and_half>an?(?=[ ]\w{{3,6}}[ ]and[ ]a[ ]half\b))
      |(?P<share>(?:(?<=by[ ])a[ ]quarter|(?:a|one)[ -](?:third|quarter(?=[ ]of)|fifth)
        |two[ -]thirds|three[ -]quarters(?=[ ]of)|half)\b
        (?![ -](?:grade|year|party|shift)))
      |(?P<currency>[$€£₹¥])?
       (?:(?P<digits>(?:\d{{1,3}}(?:,\d{{3}}){{1,6}}(?!\d)|\d{{1,18}}+)(?:\.\d{{1,18}}+)?+|(?<!\w)\.\d{{1,18}}+)(?!\.?\d)
          (?P<short>(?:k|mm|m|bn|b)\b)?(?P<ordinal>(?:st|nd|rd|th)\b)?
         |(?P<spelled>{_IN_WORDS}))
       (?P<and_half>[ ]and[ ]a[ ]half\b)?(?P<scales>(?:[ -](?:{_SCALE})\b){{0,2}})(?P<plus>\+)?
       (?P<unit>[ ]?(?:%|percent\b(?!age)|per[ ]cent\b)|[ -](?:percentage[ -])?points?\b
          |[x×](?!\w)|[ ]times\b(?![ ](?:a|per)\b)|-?fold\b
          |[ -](?:{"|".join(_CURRENCIES)})s?\b)?
       (?P<tail>\+|[ ]or[ ](?:so|more)\b)?)
    |(?:(?<!\bin[ ])(?<!for[ ])(?<!over[ ])(?<!within[ ])(?<!about[ ])(?<!than[ ])(?<!under[ ])an?[ ]
       |(?:per|each|every)[ ]|/)
       (?P<period>{"|".join(LISTS["periods"])}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|morning)\b(?!-)
    |(?P<word>\d+(?:\.\d+)+|[a-z]++\.(?:js|net|io)\b|\w+n't|[^\W_]+(?:&[^\W_]+)?[+\#]*)
    |[^\w\s'"“”‘*`-]|(?<=[ ])-(?=[ ])""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass
class Figure:
    value: float
    # "%", "points", "times", "ordinal", a currency's sign, or empty for a count.
    unit: str = ""
    hedge: str = ""

    @property
    def is_money(self) -> bool:
        return self.unit not in {"", "%", "points", "times", "ordinal"}


@dataclass(eq=False)
class Word:
    text: str
    start: int
    end: int
    stem: str
    figure: Figure | None = None
    # The word's place in its sentence, and that of its clause.
    position: int = 0
    clause: int = 0

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_period(self) -> bool:
        return self.stem.startswith("per ")

    @cached_property
    def is_year(self) -> bool:
        return pattern("year").fullmatch(self.text) is not None

    @property
    def is_content(self) -> bool:
        is_acronym = len(self.text) > 1 and self.text.isupper()
        is_word = self.text[0].isalnum() and (is_acronym or self.lower not in listed("function"))
        return is_word or self.is_period or self.figure is not None


def read_words(sentence: str) -> list[Word]:
    words = [_word(found) for found in _TOKEN.finditer(sentence)]
    for position, word in enumerate(words):
        word.position = position
    for before, word in pairwise(words):
        if before.figure and word.lower == "second":
            word.figure, word.stem = None, stem("second")
        if before.lower == "year" and word.lower in _SMALL[1:4] and sentence.endswith(" in ", 0, before.start):
            word.figure = Figure(_VALUES[word.lower], "ordinal")
    return words


def _word(found: re.Match[str]) -> Word:
    text = found[0]
    if figure := _figure(found):
        return Word(text, *found.span(), f"#{figure.value:g}{figure.unit}", figure)
    if period := (found["period"] or _PERIODS.get(text.lower(), "")).lower():
        unit = "day" if period == "morning" else period if period in LISTS["periods"] else "week"
        return Word(text, *found.span(), f"per {unit}")
    return Word(text, *found.span(), stem(text))


def _figure(found: re.Match[str]) -> Figure | None:
    if found["word"]:
        return _figure_in_a_word(found["word"].lower())
    hedge = next((name for name, words in _HEDGES.items() if words.fullmatch(found["hedge"] or "")), "")
    if found["part"]:
        unit = "%" if found["part_percent"] else _CURRENCIES.get((found["part_unit"] or "").casefold(), "")
        whole = _SCALES.get((found["part_scale"] or "").casefold(), 1)
        return Figure(whole / (2 if "half" in found["part"].casefold() else 4), unit, hedge)
    if found["one_and_half"]:
        return Figure(1.5, hedge=hedge)
    if found["share"]:
        return Figure(_SHARES.get(re.split("[ -]", found["share"].casefold())[-1], 0), "%", hedge)
    if found["digits"]:
        value = float(found["digits"].replace(",", ""))
    elif found["spelled"]:
        value = _value_of(found["spelled"])
    else:
        return None
    if found["and_half"]:
        value += 0.5
    for scale in f"{found['short'] or ''}{found['scales']}".lower().replace("-", " ").split():
        value *= _SCALES.get(scale, 1)
    if tail := found["plus"] or found["tail"]:
        hedge = "about" if tail.endswith("so") else "at least"
    return Figure(round(value, 9), _unit(found), hedge)


def _value_of(spelled: str) -> float:
    total = group = 0.0
    for part in re.split("[ -]", spelled.casefold()):
        if part not in _SCALES:
            group += 0 if part == "and" else _VALUES.get(part, 1)
        elif _SCALES[part] < _SCALES["thousand"]:
            group *= _SCALES[part]
        else:
            total, group = total + group * _SCALES[part], 0
    return total + group


def _figure_in_a_word(word: str) -> Figure | None:
    if word in _ORDINALS:
        return Figure(_ORDINALS.index(word) + 1, "ordinal")
    if word in {"halved", "halving"}:
        return Figure(50, "%")
    return Figure(_MULTIPLES[stem(word)], "times") if stem(word) in _MULTIPLES and word != "double" else None


def _unit(found: re.Match[str]) -> str:
    unit = (found["unit"] or "").lower().strip(" -")
    if found["ordinal"]:
        return "ordinal"
    if found["currency"] or not unit:
        return found["currency"] or ""
    if "point" in unit:
        return "points"
    if unit in {"%", "percent", "per cent"}:
        return "%"
    return _CURRENCIES.get(unit.removesuffix("s"), "times")
