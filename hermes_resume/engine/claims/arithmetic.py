"""What follows from two numbers of the facts: a change, a share or a sum."""

from collections.abc import Iterator
from typing import NamedTuple

from hermes_resume.engine.claims.evidence import Source
from hermes_resume.engine.claims.grammar import REACH, is_inflected
from hermes_resume.engine.claims.lexicon import LISTS, listed, stem
from hermes_resume.engine.claims.measures import Part, change_from, counted_by, part_of, period_of
from hermes_resume.engine.claims.tokens import Figure, Word


class Known(NamedTuple):
    source: Source
    figure: Figure
    part: Part
    # The second number that a derived one comes from.
    other: Source | None = None
    is_sum: bool = False
    # What those in a share did, which the line must say too.
    deed: Word | None = None


class Change(NamedTuple):
    start: Source
    # Both in the unit of the end.
    old: float
    new: float


def known_from(source: Source) -> Iterator[Known]:
    """The number at `source`, and each that follows from it and one more."""
    figure = source.word.figure
    if not figure:
        return
    part = part_of(source.word, source.sentence)
    yield Known(source, figure, part)

    def derived(value: float, unit: str, other: Source, is_sum: bool = False) -> Known:
        hedge = figure.hedge or _figure(other).hedge
        return Known(source, Figure(value, unit, hedge), "change", other, is_sum)

    if change := change_to(source):
        start, old, new = change
        unit = figure.unit or _figure(start).unit
        yield derived(abs(new - old), "points" if unit == "%" else unit, start)
        if old:
            yield derived(abs(new - old) / old * 100, "%", start)
        if old and new:
            yield derived(max(new / old, old / new), "times", start)
    elif part == "whole":
        share = Source(source.statement, next(word for word in source.sentence.before(source.word) if word.figure))
        if figure.value and _figure(share).unit in {"", figure.unit}:
            yield derived(_figure(share).value / figure.value * 100, "%", share)
    elif not part and (first := _addend(source)):
        yield derived(figure.value + _figure(first).value, figure.unit, first, is_sum=True)
    elif not part and (whole := _whole_of(source)):
        yield derived(figure.value / _figure(whole).value * 100, "%", whole)._replace(deed=_deed_of(source))


def change_to(end: Source) -> Change | None:
    """The change that ends at this number, if the facts give its start in the same measure."""
    word = change_from(end.word, end.sentence)
    start = Source(end.statement, word) if word else _start_before(end)
    if not start or all(each.word.is_year and not _counted(each) for each in (start, end)):
        return None
    old, new, units = _figure(start), _figure(end), (_counted(start), _counted(end))
    if old.unit and new.unit and old.unit != new.unit:
        return None
    if not all(units) or units[0] == units[1]:
        return Change(start, old.value, new.value)
    for long, (count, short) in LISTS["durations"].items():
        if units == (stem(long), stem(short)):
            return Change(start, old.value * count, new.value)
        if units == (stem(short), stem(long)):
            return Change(start, old.value / count, new.value)
    return None


def _start_before(end: Source) -> Source | None:
    """As in "It had 28 singers. It has 56 now", and "12 the year before and 6 the year after"."""
    if not end.word.figure or end.word.figure.unit == "ordinal" or _is_date(end.word):
        return None
    earlier = [each for each in _earlier(end) if _figure(each).unit == end.word.figure.unit]
    if len(earlier) != 1:
        return None
    start = earlier[0]
    opening = {word.lower for word in end.sentence.words[:2]}
    # A new sentence must be about the same thing: not so in "I ran 4 clinics. The county has 8 now."
    is_same_thing = start.statement is end.statement or opening & {"it", "they"}
    if not is_same_thing or _deed_of(end) or _period(end) not in {"", _period(start)}:
        return None
    around = {each.lower for each in (*end.sentence.before(end.word, 3), *end.sentence.after(end.word, 3))}
    was_before = any(each.lower == "before" for each in start.sentence.after(start.word, 5))
    return start if around & listed("afterwards") or (was_before and "after" in around) else None


def _deed_of(source: Source) -> Word | None:
    """For a bare number that is a subject, what is said of it: "passed" in "9 passed"."""
    following = source.sentence.after(source.word, 4)
    if not following or not (is_inflected(following[0]) or following[0].lower in listed("auxiliaries")):
        return None
    return next((word for word in following if word.is_content), None)


def _whole_of(source: Source) -> Source | None:
    """The 800 in "catalogued 800 coins and photographed 200 of them", if no other count could be meant."""
    words = [each.lower for each in source.sentence.after(source.word, 2)]
    is_bare = words[:1] in ([], ["."], ["as"]) or words in (["of", "them"], ["of", "those"])
    counts = _earlier(source)
    if _figure(source).unit or not (is_bare or _deed_of(source)) or len(counts) != 1:
        return None
    whole = _figure(counts[0])
    return counts[0] if not whole.unit and whole.value > _figure(source).value else None


def _addend(source: Source) -> Source | None:
    """The 14 in "trained 14 clerks in May and another 19 in June": one deed, done to two lots of one thing."""
    before = [each.lower for each in source.sentence.before(source.word, 2)]
    earlier, unit = _earlier(source), _figure(source).unit
    if not (before[:1] == ["and"] or before == ["another", "and"]) or len(earlier) != 1:
        return None
    first = earlier[0]
    if first.statement is not source.statement or part_of(first.word, first.sentence):
        return None
    if unit != _figure(first).unit or (unit and not _figure(source).is_money):
        return None
    lots = (source.sentence.words[first.word.position : source.word.position], source.sentence.after(source.word))
    undated = (word for lot in lots for word in lot if not _is_date(word))
    if any(is_inflected(word) or word.is_period or word.lower == "of" for word in undated):
        return None
    # Those trained "in first aid" may be among those trained "in CPR", so the lots must differ in time.
    # Nor do the staff managed in one year add to those of the next.
    is_kept_on = any(word.lower in listed("holding") for word in first.sentence.before(first.word))
    is_apart = "another" in before or (not is_kept_on and all(any(map(_is_date, lot)) for lot in lots))
    return first if is_apart and _counted(source) in {"", _counted(first)} else None


def _is_date(word: Word) -> bool:
    return word.lower in listed("dates") or word.is_year


def _earlier(source: Source) -> list[Source]:
    """The amounts before this one, nearest first: in its sentence or, if it has none, in the one that it follows."""
    statement = source.statement
    words = [word for word in source.sentence.before(source.word, 2 * REACH) if word.figure and not _is_date(word)]
    if not words and statement.follows:
        statement = statement.follows
        words = [word for word in statement.sentence.words[: 2 * REACH] if word.figure and not _is_date(word)]
    return [Source(statement, word) for word in words]


def _figure(source: Source) -> Figure:
    return source.word.figure or Figure(0)


def _period(source: Source) -> str:
    period = period_of(source.word, source.sentence)
    return period.stem if period else ""


def _counted(source: Source) -> str:
    return next((word.stem for word in counted_by(source.word, source.sentence)), "")
