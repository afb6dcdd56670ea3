"""Amounts that the facts give in another unit: months for years, a year for a month, a rate, a margin on a target."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hermes_resume.engine.claims.evidence import Evidence, Source
from hermes_resume.engine.claims.lexicon import LISTS, listed, pattern, stem
from hermes_resume.engine.claims.measures import counted_by, part_of, period_of
from hermes_resume.engine.claims.tokens import Figure

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = rf"(?:({'|'.join(_MONTHS)})[a-z]{{0,6}}\.? )?((?:19|20)\d\d)"
_DATES = re.compile(rf"from {_DATE} (?:to|until|through) {_DATE}$", re.IGNORECASE)
_LONGEST_DATES = 50
_TIMES_A_YEAR = {"per month": 12, "per quarter": 4}


class Conversion(NamedTuple):
    source: Source
    figure: Figure
    # The stem of the word that must go with the figure in a line.
    unit: str
    # The stem of the target, such as "quota", that the line must name near it.
    against: str = ""


def conversions(evidence: Evidence) -> list[Conversion]:
    figures = [(source, source.word.figure) for source in evidence.words if source.word.figure]
    is_part_year = evidence.says("part_year")
    found = [*_against_target(figures)]
    for source, figure in figures:
        found += _between_dates(source)
        if part_of(source.word, source.sentence):
            continue
        found += [*_durations(source, figure), *_rate(source, figure)]
        if not is_part_year:
            found += _yearly(source, figure)
    return found


def _durations(source: Source, figure: Figure) -> Iterator[Conversion]:
    following = [word.stem for word in source.sentence.after(source.word, 1)]
    if figure.unit or not following:
        return
    for long, (count, short) in LISTS["durations"].items():
        if following[0] == stem(long):
            yield Conversion(source, Figure(figure.value * count, hedge=figure.hedge), stem(short))
        elif following[0] == stem(short):
            yield Conversion(source, Figure(figure.value / count, hedge=figure.hedge), stem(long))


def _between_dates(source: Source) -> Iterator[Conversion]:
    end = source.word.end
    dates = _DATES.search(source.sentence.text, max(0, end - _LONGEST_DATES), end)
    if not dates or bool(dates[1]) != bool(dates[3]):
        return
    months = 12 * (int(dates[4]) - int(dates[2]))
    if dates[1]:
        months += _MONTHS.index(dates[3].casefold()) - _MONTHS.index(dates[1].casefold())
        yield Conversion(source, Figure(months), stem("month"))
    yield Conversion(source, Figure(months / 12), stem("year"))


def _yearly(source: Source, figure: Figure) -> Iterator[Conversion]:
    """Of money only: the same 40 patients may come every month."""
    for word in source.sentence.after(source.word, 1):
        if word.stem in _TIMES_A_YEAR and figure.is_money:
            yield Conversion(
                source, Figure(figure.value * _TIMES_A_YEAR[word.stem], figure.unit, figure.hedge), "per year"
            )


def _rate(source: Source, figure: Figure) -> Iterator[Conversion]:
    """As 50 a week is for "300 claims in 6 weeks"."""
    sentence = source.sentence
    span = next((word for word in sentence.after(source.word, 5) if word.figure), None)
    if not span or not span.figure or span.clause != source.word.clause or period_of(source.word, sentence):
        return
    is_span = sentence.previous(span) == "in" or span.lower.startswith("over ")
    if is_span and span.figure.value and not span.figure.unit and (not figure.unit or figure.is_money):
        hedge = figure.hedge or ("" if span.figure.hedge in {"", "over"} else "about")
        for unit in sentence.after(span, 1):
            rate = Figure(figure.value / span.figure.value, figure.unit, hedge)
            yield Conversion(source, rate, f"per {unit.lower.removesuffix('s')}")


def _against_target(figures: list[tuple[Source, Figure]]) -> Iterator[Conversion]:
    """Where the facts give just a target and then what was reached: the margin, and the share reached."""
    amounts = [(source, figure) for source, figure in figures if not source.word.is_year]
    amounts = [(source, figure) for source, figure in amounts if figure.is_money] or amounts
    if len(amounts) != 2:
        return
    (first, target), (second, reached) = amounts
    name = next((word.stem for word in first.clause.words if word.lower in listed("targets")), "")
    verb = second.clause.verb
    if not name or not verb or not target.value or target.unit != reached.unit or target.unit == "%":
        return
    if verb.lower not in listed("spending" if name == stem("budget") else "reaching"):
        return
    if any(pattern("under_way").search(each.sentence.text) for each in (first, second)):
        return
    counted = [{word.stem for word in counted_by(each.word, each.sentence)} for each in (first, second)]
    if not target.unit and counted[1] and counted[0].isdisjoint(counted[1]):
        return
    hedge, margin = target.hedge or reached.hedge, reached.value - target.value
    for word in listed("beyond" if margin > 0 else "short"):
        yield Conversion(second, Figure(abs(margin), target.unit, hedge), stem(word), name)
        yield Conversion(second, Figure(round(abs(margin) / target.value * 100, 1), "%", hedge), stem(word), name)
    yield Conversion(second, Figure(round(reached.value / target.value * 100, 1), "%", hedge), "of", name)
