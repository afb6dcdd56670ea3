"""Every number in a line is one of the facts', or follows from two of them, and still counts the same thing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from hermes_resume.engine.claims.arithmetic import Known, known_from
from hermes_resume.engine.claims.conversions import Conversion, conversions
from hermes_resume.engine.claims.evidence import Evidence, Source, Sources
from hermes_resume.engine.claims.faults import fault
from hermes_resume.engine.claims.grammar import REACH, Sentence, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.measures import change_from, counted_by, part_of, period_of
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
    faults = []
    claimed = [(word, word.figure) for word in line.words if word.figure]
    matches = {
        word: list(islice((each for each in known if _is_same_amount(figure, each)), _MOST_TRIED))
        for word, figure in claimed
    }
    for word, found in matches.items():
        sources[word] = [each.source for each in found]
    for word, figure in claimed:
        objections = [_objection(word, figure, each, line, sources, evidence) for each in matches[word]]
        if None in objections:
            sources[word] = [each.source for each, no in zip(matches[word], objections, strict=True) if no is None]
        elif objections:
            faults.append(objections[0])
        elif not _is_one_thing(word, line, sources) and not _convert(word, figure, converted, line, sources):
            faults.append(fault("number", word.text, "The facts don't give {}, and it doesn't follow from them."))
    yield from filter(None, faults)


@lru_cache(maxsize=1)
def _numbers_of(evidence: Evidence) -> tuple[list[Known], list[Conversion]]:
    """Worked out once for all the sentences of a line."""
    return [each for source in evidence.words for each in known_from(source)], conversions(evidence)


def _convert(word: Word, figure: Figure, converted: list[Conversion], line: Sentence, sources: Sources) -> bool:
    """Whether the number is one of the facts' in another unit. If so, it and its unit get that source."""
    verb = line.clauses[word.clause].verb
    deeds = {source.clause for source in sources[verb]} if verb else set()
    units = {each.stem: each for each in (*line.after(word, 1), period_of(word, line), verb) if each}
    for source, amount, unit, against in converted:
        if against and not any(each.stem == against for each in (*line.before(word, 5), *line.after(word, 5))):
            continue
        known = Known(source, amount, "")
        if unit not in units or not _is_same_amount(figure, known) or not _keeps_hedge(figure, amount):
            continue
        if not _counts_the_same(word, known, line, sources) and unit.startswith("per "):
            continue
        if (
            part_of(word, line)
            or (deeds and source.clause not in deeds and not against)
            or _drops_its_matter(source, line, sources)
        ):
            continue
        if against or not _belongs_to_another(word, known, line, sources | {word: [source]}):
            sources[word], sources[units[unit]] = [source], [source]
            return True
    return False


def _drops_its_matter(source: Source, line: Sentence, sources: Sources) -> bool:
    """As a line without the rent does to "$900 a month in rent"."""
    following = source.sentence.after(source.word)[1:]
    matter = noun_phrase(following[1:]) if following and following[0].lower in {"in", "of"} else []
    return (
        bool(matter)
        and not matter[0].figure
        and not any(each.word in matter for word in line.words for each in sources[word])
    )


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
    if not _counts_the_same(word, known, line, sources) or _belongs_to_another(word, known, line, sources):
        return fault("number", word.text, "In the facts, {} belongs to something else.")
    if known.deed and not any(source.word is known.deed for found in sources.values() for source in found):
        return fault("number", word.text, "In the facts, {} belongs to something else.")
    if known.is_sum and _names_one_lot(known, sources):
        return fault("number", word.text, "{} is the sum of two lots, and the line names only one.")
    if condition := _dropped_condition(known, sources, evidence):
        return fault("qualifier", condition, f"The facts give “{given}” only {{}}, and another figure otherwise.")
    period, known_period = period_of(word, line), period_of(known.source.word, known.source.sentence)
    if period and not (
        period.stem == known_period.stem
        if known_period
        else any(source.clause is known.source.clause for source in sources[period])
    ):
        return fault("number", f"{word.text} {period.text}", "The facts don't give {} for that period.")
    return None


def _names_one_lot(known: Known, sources: Sources) -> bool:
    used = {source.word for found in sources.values() for source in found}
    cases = [_case(each.word, each.sentence)[1:] for each in (known.source, known.other) if each]
    return len({used.isdisjoint(case) for case in cases}) > 1


def _dropped_condition(known: Known, sources: Sources, evidence: Evidence) -> str:
    """In "98% on typed forms and 70% on handwritten ones", neither figure stands without its case."""
    statement, word = known.source
    own = _case(word, statement.sentence)
    if known.figure.unit != "%" or len(own) < 2:
        return ""
    sentence = statement.sentence
    nearby = [(each, sentence) for each in (*sentence.before(word), *sentence.after(word))]
    for other in evidence.statements:
        if other.follows is statement or other is statement.follows:
            nearby += [(each, other.sentence) for each in other.sentence.words[: 2 * REACH]]
    others = (_case(each, where) for each, where in nearby if each.figure and each.figure.unit == "%")
    is_contrasted = any(other and other[0] is not own[0] and other[0].lower == own[0].lower for other in others)
    if not is_contrasted or any(source.word is own[1] for found in sources.values() for source in found):
        return ""
    return sentence.quote(own[0], own[-1])


def _case(word: Word, sentence: Sentence) -> list[Word]:
    """The phrase that says where a number holds, after it or at the head of its sentence."""
    following = [each for each in sentence.after(word, 4) if each.clause == word.clause]
    opener = next(
        (each for each in (*following, sentence.words[0]) if each.lower in {"on", "for", "in", "among"}), None
    )
    return [opener, *noun_phrase(sentence.after(opener))] if opener else []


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


def _is_plain_use(part: str, known: Known, word: Word, line: Sentence) -> bool:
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


def _counts_the_same(word: Word, known: Known, line: Sentence, sources: Sources) -> bool:
    sentence, given = known.source.sentence, known.source.word
    claimed = [each for each in counted_by(word, line) if sources[each]]
    if not claimed:
        return True
    counted = counted_by(given, sentence)
    if not counted and (start := change_from(given, sentence)):
        counted = counted_by(start, sentence)
    if not counted or known.part == "change":
        nearby = (known.source.statement, known.source.statement.follows)
        return any(source.statement in nearby for each in claimed for source in sources[each])
    if sentence.previous(given) == "of" and known.part != "whole":
        counted += sentence.before(given, 2)
    return any(source.word in counted for each in claimed for source in sources[each])


def _belongs_to_another(word: Word, known: Known, line: Sentence, sources: Sources) -> bool:
    """Whether the words that lead up to the number stand, in the facts, only with some other number."""
    given = known.source.sentence.before(known.source.word, 2)
    # "A festival with five stages" gives the size of the festival, and not of the work.
    is_size = len(given) == 2 and given[0].lower == "with" and _is_setting(given[1], known.source.sentence)
    describes_it = is_size and any(each.stem == given[1].stem for each in counted_by(word, line))
    if is_size and not describes_it and line.previous(word) in {"for", "on", "across", "to"}:
        return True
    if _is_what_another_has(known.source) and line.previous(word) not in {"of", "with", "has", "had"}:
        return any(each.lower.endswith("s") for each in counted_by(word, line))
    clause = line.clauses[word.clause]
    leading = [each for each in line.before(word) if each.clause == word.clause and each.is_content]
    if any(each.lower == "ones" for each in known.source.clause.words[:REACH]):
        leading = []
    titles = [each for each in line.after(word, 5) if each.is_content and line.previous(each) == "as"]
    changes = stems_of("up") | stems_of("down") | stems_of("light")
    owners = [
        each for each in (*leading[:3], *titles) if sources[each] and each.stem not in changes and not each.figure
    ]
    if not owners:
        return False
    used = {source.clause for each in clause.figures for source in sources[each]}
    if known.other:
        used.add(known.other.clause)
    return any(all(home.clause.figures and home.clause not in used for home in sources[each]) for each in owners)


def _is_what_another_has(source: Source) -> bool:
    """As in "The chain has 48 stores", which doesn't say that the work reached them."""
    return source.clause.words[0].lower in {"the", "our"} and source.sentence.previous(source.word) in {"has", "had"}


def _is_setting(word: Word, sentence: Sentence) -> bool:
    return any(each.lower in {"at", "in", "for"} for each in sentence.before(word, 4))
