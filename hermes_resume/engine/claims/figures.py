"""Every number in a line is one of the facts', or follows from two of them, and still counts the same thing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from hermes_resume.engine.claims.arithmetic import Known, known_from
from hermes_resume.engine.claims.belonging import (
    belongs_to_another,
    counts_the_same,
    dropped_condition,
    drops_its_matter,
    holds_for,
    names_one_lot,
)
from hermes_resume.engine.claims.conversions import Conversion, conversions
from hermes_resume.engine.claims.evidence import Evidence, Sources, words_used
from hermes_resume.engine.claims.faults import (
    fault,
)
from hermes_resume.engine.claims.grammar import Sentence
from hermes_resume.engine.claims.lexicon import listed
from hermes_resume.engine.claims.measures import Part, change_from, part_of, period_of
from hermes_resume.engine.claims.tokens import Figure, Word
from hermes_resume.engine.values.wording import ClaimFault

_ROUNDING = 0.05
# Of the places where the facts repeat one number. Trying fewer can only refuse more, and keeps the time linear.
_MOST_TRIED = 20
_KEPT_BY = {
    "about": {"about", "nearly"},
    "nearly": {"nearly", "about", "under"},
    "up to": {"up to"},
    "under": {"under"},
}


def check_figures(line: Sentence, sources: Sources, evidence: Evidence) -> Iterator[ClaimFault]:
    """Also narrows the sources of each number to those that it can really stand for."""
    known, converted = _numbers_of(evidence)
    claimed = [(word, word.figure) for word in line.words if word.figure]
    matches = {
        word: list(islice((each for each in known if _is_same_amount(figure, each)), _MOST_TRIED))
        for word, figure in claimed
    }
    for word, found in matches.items():
        sources[word] = [each.source for each in found]
    for word, figure in claimed:
        tried = [(each.source, _objection(word, figure, each, line, sources, evidence)) for each in matches[word]]
        if fitting := [source for source, objection in tried if objection is None]:
            sources[word] = fitting
        elif first_objection := next((objection for _, objection in tried), None):
            yield first_objection
        elif not _is_one_thing(word, line, sources) and not _convert(word, figure, converted, line, sources):
            yield fault("number", word.text, "The facts don't give {}, and it doesn't follow from them.")


@lru_cache(maxsize=1)
def _numbers_of(evidence: Evidence) -> tuple[list[Known], list[Conversion]]:
    """Worked out once for all the sentences of a line."""
    return [each for source in evidence.words for each in known_from(source)], conversions(evidence)


def _convert(word: Word, figure: Figure, converted: list[Conversion], line: Sentence, sources: Sources) -> bool:
    """Whether the number is one of the facts' in another unit. If so, it and its unit get that source."""
    verb = line.clause_of(word).verb
    deeds = {source.clause for source in sources[verb]} if verb else set()
    units = {each.stem: each for each in (*line.after(word, 1), period_of(word, line), verb) if each}
    for source, amount, unit, against in converted:
        if against and not any(each.stem == against for each in (*line.before(word, 5), *line.after(word, 5))):
            continue
        known = Known(source, amount, "")
        if unit not in units or not _is_same_amount(figure, known) or not _keeps_hedge(figure, amount):
            continue
        if not counts_the_same(word, known, line, sources) and unit.startswith("per "):
            continue
        is_of_another_deed = deeds and source.clause not in deeds and not against
        if part_of(word, line) or is_of_another_deed or drops_its_matter(source, sources):
            continue
        if against or not belongs_to_another(word, known, line, sources | {word: [source]}):
            sources[word], sources[units[unit]] = [source], [source]
            return True
    return False


def _is_one_thing(word: Word, line: Sentence, sources: Sources) -> bool:
    """As "one weekend" is where the facts say "a weekend"."""
    counted = (source for each in line.after(word, 1) for source in sources[each])
    return word.stem == "#1" and any(
        before.lower in {"a", "an", "single", "last"}
        for source in counted
        for before in source.sentence.before(source.word, 1)
    )


def _is_same_amount(claimed: Figure, known: Known) -> bool:
    value = known.figure.value
    if claimed.unit != known.figure.unit:
        return False
    if known.part == "change" and round(claimed.value, 6) in {round(value, 6), round(value, 1)}:
        return True
    if known.part == "change" and claimed.unit == "%" and claimed.value == round(value) < 100:
        return True
    if claimed.hedge in {"over", "at least"} and not known.figure.hedge and known.part != "to":
        return value * 0.75 <= claimed.value <= value
    if claimed.hedge in {"about", "nearly"}:
        return abs(claimed.value - value) <= _ROUNDING * value
    return claimed.value == value


def _objection(
    word: Word, figure: Figure, known: Known, line: Sentence, sources: Sources, evidence: Evidence
) -> ClaimFault | None:
    given = known.source.word.text
    is_estimate = known.figure.hedge == "about" and line.previous(word) == "estimated"
    if not _keeps_hedge(figure, known.figure) and not is_estimate and not _only_says_when(word, known, line):
        return fault("qualifier", word.text, f"{{}} is not what the facts say, which is “{given}”.")
    part = part_of(word, line)
    if part != known.part and (part or known.part != "change") and not _is_plain_use(part, known, word, line):
        return fault("number", word.text, "{} plays another part in the facts: a start, an end, a total or a limit.")
    drops_deed = known.deed and known.deed not in words_used(sources)
    if drops_deed or not counts_the_same(word, known, line, sources) or belongs_to_another(word, known, line, sources):
        return fault("number", word.text, "In the facts, {} belongs to something else.")
    if known.is_sum and names_one_lot(known, sources):
        return fault("number", word.text, "{} is the sum of two lots, and the line names only one.")
    if condition := dropped_condition(known, sources, evidence):
        return fault("qualifier", condition, f"The facts give “{given}” only {{}}, and another figure otherwise.")
    if (period := period_of(word, line)) and not holds_for(period, known, sources):
        return fault("number", f"{word.text} {period.text}", "The facts don't give {} for that period.")
    return None


def _only_says_when(word: Word, known: Known, line: Sentence) -> bool:
    """In "coached swimmers over 5 seasons", "over" is not "more than"."""
    following = [each.lower for each in line.after(word, 2)]
    is_span = bool(following) and following[0] in listed("spans") and "of" not in following
    is_after_noun = any(each.is_content and each.position for each in line.before(word, 1))
    return word.lower.startswith("over ") and is_span and is_after_noun and not known.figure.hedge


def _keeps_hedge(claimed: Figure, known: Figure) -> bool:
    if known.hedge in _KEPT_BY:
        return claimed.hedge in _KEPT_BY[known.hedge]
    if claimed.hedge in {"over", "at least", "under"} and claimed.value == known.value:
        return claimed.hedge != "under" and known.hedge in {"over", "at least"}
    return True


def _is_plain_use(part: Part, known: Known, word: Word, line: Sentence) -> bool:
    if known.part == "whole":
        return line.previous(word) in {"of", "among"}
    if known.part == "from":
        return not part and not _is_a_start(known)
    if known.part == "to":
        return line.previous(word) in {"to", "reaching", "at"}
    if not known.part and part == "whole":
        return True
    return not known.part and part == "from" and not any(change_from(each, line) is word for each in line.words)


def _is_a_start(known: Known) -> bool:
    sentence, word = known.source.sentence, known.source.word
    return any(change_from(each, sentence) is word for each in (*sentence.after(word, 7), *sentence.before(word, 5)))
