"""The years of experience that a posting requires."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hermes_resume.engine.posting.patterns import Patterns
from hermes_resume.engine.posting.statements import Statement, statement_at
from hermes_resume.engine.posting.text import Finding, PostingText, Sentence, field_sentence
from hermes_resume.language.numbers import SPELLED_NUMBER, find_numbers

_PATTERNS = Patterns("years")
_NUMBER = rf"(?:\d\d?(?:\.\d)?|{SPELLED_NUMBER})"
_IN_DIGITS = r"(?: ?\(\d\d?\+?\))?"
_UNIT = re.compile(r"(?:years?|yrs?)(?!ly|book)|(?P<months>months?)(?='? (?:of )?(?:[\w-]+ ){0,2}experi)")
# A form's field, where the figure follows its unit: "Years of experience: 4".
_FIELD = re.compile(
    r"(?:years of (?:\w+ ){0,2}experience(?: required)?|experience[\w ]{0,12}\((?:in )?years\)) ?: ?(\d\d?)\b"
)
# Matched against the few characters before the unit: "3", "three (3)", "3-5+", "3 or more".
_FIGURE = re.compile(
    rf"(?<![\d$])(?<!\d[.,])(?:(?<![a-z])|(?=\d))({_NUMBER}){_IN_DIGITS}\+?"
    rf"(?: ?(?:-|to|or|and|~|/) ?{_NUMBER}{_IN_DIGITS})?"
    r"[)\]]? ?(?:\+|plus|or more|or above|and above)?[ -]?(?:full |full-time |combined |total )?$"
)
# Figures from here up are a company's age, unless the posting plainly asks for them.
_DOUBTFUL_YEARS = 20


class _Figure(NamedTuple):
    years: int
    sentence: Sentence
    span: tuple[int, int]
    # One of several routes to the job: "a master's and 2 years, or a bachelor's and 4".
    is_route: bool
    is_plain: bool


def read_years(text: PostingText) -> Finding[int] | None:
    """The largest required figure; of alternative routes, the smallest above zero."""
    figures = [figure for sentence in text.mentioning("year", "yr", "month") for figure in _figures(sentence, text)]
    routes = [figure for figure in figures if figure.is_route]
    if len(routes) > 1:
        chosen = min(routes, key=lambda figure: (figure.years == 0, figure.years))
    elif figures:
        chosen = max(figures, key=lambda figure: (figure.years, figure.is_plain))
    else:
        return _from_field(text)
    quote = chosen.sentence.quote(*chosen.span)
    return Finding(chosen.years, quote, "" if chosen.is_plain or len(routes) > 1 else quote)


def _from_field(text: PostingText) -> Finding[int] | None:
    for sentence in map(text.with_value, text.mentioning("years of", "years)")):
        if (match := _FIELD.search(sentence.lowered)) and _is_required(
            sentence.lowered[: match.start()], sentence.lowered[match.end() :], sentence
        ):
            return Finding(int(match[1]), sentence.quote(*match.span()))
    return None


def _figures(sentence: Sentence, text: PostingText) -> Iterator[_Figure]:
    words = sentence.lowered
    line_above = text.sentences[sentence.position - 1].lowered[-30:] if sentence.position else ""
    for unit in _UNIT.finditer(words):
        match = _FIGURE.search(words, max(0, unit.start() - 40), unit.start())
        if not match:
            continue
        years = _number(match[1])
        years //= 12 if unit["months"] else 1
        if unit["months"] and not years:
            continue
        before, after = words[max(0, match.start() - 130) : match.start()], words[unit.end() : unit.end() + 220]
        if _is_experience(years, before, after, sentence, line_above) and _is_required(before, after, sentence):
            said = statement_at(sentence, (match.start(), unit.end()))
            if said.stance in ("denied", "aside") or said.is_taken_back:
                continue
            # A degree can stand in for the years in "a degree or 9 years".
            is_plain = said.stance == "plain" and not any(map(_PATTERNS["route"].search, said.alternatives))
            is_route = (
                _PATTERNS["route"].search(before + after[:70])
                or _PATTERNS["or"].search(before[-25:] or line_above)
                or _PATTERNS["or_another"].match(after)
            )
            yield _Figure(years, sentence, said.span, bool(is_route), is_plain)


def _is_experience(years: int, before: str, after: str, sentence: Sentence, line_above: str) -> bool:
    if _PATTERNS["other_before"].search(before[-45:]) or _PATTERNS["other_after"].match(after):
        return False
    if _PATTERNS["other_record"].search(before[-70:] + after[:40]) and "experience" not in before + after:
        return False
    if _PATTERNS["asked"].search(before[-50:]):
        return years <= _DOUBTFUL_YEARS or "experience" in after
    if years > _DOUBTFUL_YEARS or sentence.section == "required":
        return years <= _DOUBTFUL_YEARS
    if years == _DOUBTFUL_YEARS or _PATTERNS["boast"].search(before):
        return False
    if sentence.section in ("benefits", "legal", "about") and len(before) > 20:
        return False
    near = (before[-40:] or line_above) + after[:90]
    return bool(_PATTERNS["experience"].search(near) or _PATTERNS["work"].match(after))


def _is_required(before: str, after: str, sentence: Sentence) -> bool:
    verdict = _PATTERNS["verdict_after"].match(after)
    if verdict and not verdict["aside"]:
        return bool(verdict["required"])
    if _PATTERNS["wished_before"].search(before):
        return False
    return sentence.section != "preferred" or bool(_PATTERNS["insisted"].search(before))


def years_named(text: str) -> int | None:
    """The first figure of the candidate's years in one qualification, required or not."""
    for years, said in years_in(text):
        words, (start, end) = said.sentence.lowered, said.span
        is_other = _PATTERNS["other_after"].match(words[end:]) or _PATTERNS["other_before"].search(words[:start][-45:])
        if not is_other and not said.is_about_others:
            return years
    return None


def years_in(text: str) -> Iterator[tuple[int, Statement]]:
    """Each figure of years in one line, whoever's it is."""
    line = field_sentence(text)
    for unit in _UNIT.finditer(line.lowered):
        if not unit["months"] and (match := _FIGURE.search(line.lowered, max(0, unit.start() - 40), unit.start())):
            yield _number(match[1]), statement_at(line, (match.start(), unit.end()))


def _number(written: str) -> int:
    return int(find_numbers(written)[0].value)
