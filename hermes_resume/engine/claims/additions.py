"""Every word of a line is allowed by a word of the facts, and keeps its relation to the others."""

from collections.abc import Iterator
from itertools import groupby

from hermes_resume.engine.claims.arithmetic import change_to
from hermes_resume.engine.claims.evidence import Source, Sources, words_between
from hermes_resume.engine.claims.faults import fault
from hermes_resume.engine.claims.grammar import REACH, Sentence, names_people, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.outcomes import direction
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.vocabulary import find_terms

_OPPOSITES = {
    "from": {"to", "into", "onto"},
    "to": {"from"},
    "into": {"from"},
    "before": {"after"},
    "after": {"before"},
}


def check_additions(line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    names = [(span.start, span.end) for span in find_terms(line.text) if span.kind != "practice"]
    named = {word for words in words_between(line, names) for word in words}
    for is_added, run in groupby(line.words, lambda word: _is_added(word, line, sources, word in named)):
        if is_added:
            words = list(run)
            yield fault("added", line.quote(words[0], words[-1]), "Nothing in the facts says {}.")
    used = {source.word for found in sources.values() for source in found}
    for word in filter(lambda word: word.is_content and sources[word] and not word.figure, line.words):
        if _is_reversed(word, line, sources):
            yield fault("direction", f"{line.previous(word)} {word.text}", "The facts have {} the other way round.")
        if _widens_to_all(word, line, sources):
            yield fault("scope", word.text, "The facts say {} of something else.")
        if all(_describes_someone_left_out(source, used) for source in sources[word]):
            yield fault("ownership", word.text, "In the facts, {} describes someone else.")
        if (
            word not in named
            and _is_main_work(word, line)
            and all(_is_only_one(word, source) for source in sources[word])
        ):
            yield fault("scope", word.text, "The line says {}, and the facts tell of only one.")


def _is_added(word: Word, line: Sentence, sources: Sources, is_name: bool) -> bool:
    if word.figure:
        return False
    if is_name and word.text[0].isalnum() and word.lower not in {"and", "of", "for"}:
        # "Excelled" has the stem of "Excel".
        return all(source.word.stem == word.stem and _is_inflection(source.word, word) for source in sources[word])
    if word.lower == "only" and [each.lower for each in line.before(word, 1)] == ["the"]:
        return not sources[word]
    if not word.is_content or sources[word] or direction(word) or _restates_a_deed(word, line, sources):
        return False
    if word.position and word.lower in listed("linking"):
        return False
    if _is_light_noun(word, line, sources) or _repeats_a_hedge(word, line, sources):
        return False
    if word.lower == "single":
        return line.previous(word) != "in"
    if word.lower in {"ranked", "placed"} and any(each.figure for each in line.after(word, 1)):
        return False
    if word.stem in stems_of("light"):
        return word is not line.clauses[word.clause].verb
    is_link = word.lower in listed("causing") and word is line.clauses[word.clause].verb
    return not is_link and word.stem not in stems_of("harmless") | stems_of("modest")


def _is_light_noun(word: Word, line: Sentence, sources: Sources) -> bool:
    """As "shift" is in "night shift", where the word before it says everything."""
    described = [each for each in line.before(word, 1) if each.is_content and sources[each] and not each.figure]
    return word.lower in listed("light_nouns") and any(each is not line.clauses[each.clause].verb for each in described)


def _repeats_a_hedge(word: Word, line: Sentence, sources: Sources) -> bool:
    given = (source.word for each in line.after(word, 1) for source in sources[each])
    return word.lower == "estimated" and any(each.figure and each.figure.hedge == "about" for each in given)


def _widens_to_all(word: Word, line: Sentence, sources: Sources) -> bool:
    """The line has "all" of one thing, where the facts have "all" of another, or "all day"."""
    things = noun_phrase(line.after(word)) if word.lower in {"all", "every"} else []
    meant = {source.word for thing in things for source in sources[thing]}
    for source in sources[word]:
        following = [each for each in source.sentence.after(source.word, 6) if each.lower not in {"of", "one"}]
        given = noun_phrase(following)
        # "Corrected all of them" points back at the things, and "all of them still run" tells something else.
        verb = source.clause.verb
        points_back = not given and verb is not None and verb.position < source.word.position
        if points_back or not meant.isdisjoint(given):
            return False
    return bool(meant)


def _restates_a_deed(verb: Word, line: Sentence, sources: Sources) -> bool:
    """As "prepared the index" does for "indexed", and "saved 4 hours" for "went from 6 hours to 2"."""
    things = noun_phrase(line.after(verb))
    if verb.stem in stems_of("making"):
        return any(
            source.word is source.clause.verb and source.clause.doer == "self" and source.word.stem == thing.stem
            for thing in things[-1:]
            for source in sources[thing]
        )
    figures = line.clauses[verb.clause].figures if verb.lower in listed("bettering") else []
    return any(_is_a_fall(source) for figure in figures for source in sources[figure])


def _is_a_fall(source: Source) -> bool:
    """Of time or cost: when anything else falls, it may as well be a loss."""
    change = change_to(source)
    is_spent = any(word.stem in stems_of("spent") for word in source.clause.words[:REACH])
    return bool(is_spent and change and change.new < change.old)


def _is_inflection(given: Word, name: Word) -> bool:
    return given.lower.removesuffix("s") != name.lower.removesuffix("s") and name.text[0].isupper()


def _describes_someone_left_out(source: Source, used: set[Word]) -> bool:
    """As "PhD" does in "for a professor with a PhD"."""
    before = [word for word in source.sentence.before(source.word, 4) if word.lower not in listed("determiners")]
    if len(before) < 2 or before[0].lower != "with" or not names_people(before[1]) or before[1] in used:
        return False
    return _preposition(before[1], source.sentence) in {"for", "under", "with", "alongside", "to"}


def _is_reversed(word: Word, line: Sentence, sources: Sources) -> bool:
    opposites = _OPPOSITES.get(_side(word, line), set())
    # In "from paper forms to digital ones", the forms stand on both sides.
    is_described = any(each.is_content for each in line.before(word, 1))
    following = (each for source in sources[word] for each in source.sentence.after(source.word, 5))
    if is_described and any(each.lower == "ones" for each in following):
        return False
    return all(_side(source.word, source.sentence) in opposites for source in sources[word])


def _side(word: Word, sentence: Sentence) -> str:
    """The preposition that a word stands under. In "to our buyers in Canada", that of Canada is "to"."""
    own = _preposition(word, sentence)
    if own not in {"in", "at"} or not word.text[0].isupper():
        return own
    place = next(each for each in sentence.before(word, 4) if each.lower == own)
    return _preposition(place, sentence)


def _preposition(word: Word, sentence: Sentence) -> str:
    for before in sentence.before(word, 4):
        if before.lower in listed("prepositions"):
            return before.lower
        if before.figure or not (before.is_content or before.lower in listed("determiners")):
            break
    return ""


def _is_main_work(word: Word, line: Sentence) -> bool:
    """Elsewhere a plural is only the style of a resume: "by changing suppliers"."""
    verb = line.clauses[word.clause].verb
    return not word.clause or (verb is not None and (verb.stem in stems_of("strong") or not verb.lower.endswith("ing")))


def _is_only_one(word: Word, source: Source) -> bool:
    """The line has "services" where the facts have "a service"."""
    if word.lower not in {f"{source.word.lower}s", f"{source.word.lower}es", f"{source.word.lower[:-1]}ies"}:
        return False
    if any(each.is_period or each.lower in {"each", "every"} for each in source.sentence.before(source.word)):
        return False
    if any(each.is_period or each.lower in {"each", "every"} for each in source.sentence.after(source.word)):
        return False
    opener = next((each for each in source.sentence.before(source.word, 4) if each.lower in {"a", "an", "one"}), None)
    return opener is not None and source.word in noun_phrase(source.sentence.after(opener))[-1:]
