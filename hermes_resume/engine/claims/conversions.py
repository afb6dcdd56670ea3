"""Amounts that the facts give in another unit: months for years, a year for a month, a span for two dates."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hermes_resume.engine.claims.evidence import Evidence, Source
from hermes_resume.engine.claims.lexicon import LISTS, pattern, stem
from hermes_resume.engine.claims.measures import part_of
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


def conversions(evidence: Evidence) -> list[Conversion]:
    figures = [(source, source.word.figure) for source in evidence.words if source.word.figure]
    is_part_year = any(pattern("part_year").search(each.sentence.text) for each in evidence.statements)
    found = [*_under_budget(figures)]
    for source, figure in figures:
        found += _between_dates(source)
        if part_of(source.word, source.sentence):
            continue
        found += _durations(source, figure)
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
        if word.stem in _TIMES_A_YEAR and _is_money(figure):
            yield Conversion(
                source, Figure(figure.value * _TIMES_A_YEAR[word.stem], figure.unit, figure.hedge), "per year"
            )


def _under_budget(figures: list[tuple[Source, Figure]]) -> Iterator[Conversion]:
    amounts = [(source, figure) for source, figure in figures if _is_money(figure)]
    if len(amounts) != 2:
        return
    (first, budget), (second, spent) = amounts
    nearby = (*first.sentence.before(first.word, 2), *first.sentence.after(first.word, 1))
    is_budget = any(word.stem == stem("budget") for word in nearby)
    is_final = first.statement is second.statement and not pattern("under_way").search(second.sentence.text)
    if is_budget and is_final and second.sentence.previous(second.word) == "spent" and budget.unit == spent.unit:
        yield Conversion(first, Figure(budget.value - spent.value, spent.unit, budget.hedge or spent.hedge), "under")


def _is_money(figure: Figure) -> bool:
    return figure.unit not in {"", "%", "points", "times", "ordinal"}
