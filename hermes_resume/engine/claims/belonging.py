"""A number stays with what the facts give it for: its thing, its owner, its period and its case."""

from hermes_resume.engine.claims.arithmetic import Known
from hermes_resume.engine.claims.evidence import Evidence, Source, Sources, words_used
from hermes_resume.engine.claims.grammar import REACH, Sentence, noun_phrase
from hermes_resume.engine.claims.lexicon import stems_of
from hermes_resume.engine.claims.measures import change_from, counted_by, period_of
from hermes_resume.engine.claims.tokens import Word


def counts_the_same(word: Word, known: Known, line: Sentence, sources: Sources) -> bool:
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


def belongs_to_another(word: Word, known: Known, line: Sentence, sources: Sources) -> bool:
    """Whether the words that lead up to the number stand, in the facts, only with some other number."""
    given = known.source.sentence.before(known.source.word, 2)
    # "A festival with five stages" gives the size of the festival, and not of the work.
    is_size = len(given) == 2 and given[0].lower == "with" and _is_setting(given[1], known.source.sentence)
    describes_it = is_size and any(each.stem == given[1].stem for each in counted_by(word, line))
    if is_size and not describes_it and line.previous(word) in {"for", "on", "across", "to"}:
        return True
    if _is_what_another_has(known.source) and line.previous(word) not in {"of", "with", "has", "had"}:
        return any(each.lower.endswith("s") for each in counted_by(word, line))
    clause = line.clause_of(word)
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


def holds_for(period: Word, known: Known, sources: Sources) -> bool:
    if given := period_of(known.source.word, known.source.sentence):
        return period.stem == given.stem
    return any(source.clause is known.source.clause for source in sources[period])


def drops_its_matter(source: Source, sources: Sources) -> bool:
    """As a line without the rent does to "$900 a month in rent"."""
    following = source.sentence.after(source.word)[1:]
    matter = noun_phrase(following[1:]) if following and following[0].lower in {"in", "of"} else []
    return bool(matter) and not matter[0].figure and words_used(sources).isdisjoint(matter)


def names_one_lot(known: Known, sources: Sources) -> bool:
    used = words_used(sources)
    cases = [_case(each.word, each.sentence)[1:] for each in (known.source, known.other) if each]
    return len({used.isdisjoint(case) for case in cases}) > 1


def dropped_condition(known: Known, sources: Sources, evidence: Evidence) -> str:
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
    if not is_contrasted or own[1] in words_used(sources):
        return ""
    return sentence.quote(own[0], own[-1])


def _case(word: Word, sentence: Sentence) -> list[Word]:
    """The phrase that says where a number holds, after it or at the head of its sentence."""
    following = [each for each in sentence.after(word, 4) if each.clause == word.clause]
    opener = next(
        (each for each in (*following, sentence.words[0]) if each.lower in {"on", "for", "in", "among"}), None
    )
    return [opener, *noun_phrase(sentence.after(opener))] if opener else []
