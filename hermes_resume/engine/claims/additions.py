"""Every word of a line is allowed by a word of the facts, or claims nothing."""

from collections.abc import Iterator
from itertools import groupby

from hermes_resume.engine.claims.arithmetic import change_to
from hermes_resume.engine.claims.evidence import Source, Sources, words_between
from hermes_resume.engine.claims.faults import (
    fault,
)
from hermes_resume.engine.claims.grammar import REACH, Sentence, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.outcomes import direction
from hermes_resume.engine.claims.relations import check_relations
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.vocabulary import find_terms


def check_additions(line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    names = [(span.start, span.end) for span in find_terms(line.text) if span.kind != "practice"]
    named = {word for words in words_between(line, names) for word in words}
    for is_added, run in groupby(line.words, lambda word: _is_added(word, line, sources, word in named)):
        if is_added:
            words = list(run)
            yield fault("added", line.quote(words[0], words[-1]), "Nothing in the facts says {}.")
    yield from check_relations(line, sources, named)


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
        return not line.is_verb(word)
    is_link = word.lower in listed("causing") and line.is_verb(word)
    return not is_link and word.stem not in stems_of("harmless") | stems_of("modest")


def _is_light_noun(word: Word, line: Sentence, sources: Sources) -> bool:
    """As "shift" is in "night shift", where the word before it says everything."""
    described = [each for each in line.before(word, 1) if each.is_content and sources[each] and not each.figure]
    return word.lower in listed("light_nouns") and any(not line.is_verb(each) for each in described)


def _repeats_a_hedge(word: Word, line: Sentence, sources: Sources) -> bool:
    given = (source.word for each in line.after(word, 1) for source in sources[each])
    return word.lower == "estimated" and any(each.figure and each.figure.hedge == "about" for each in given)


def _restates_a_deed(verb: Word, line: Sentence, sources: Sources) -> bool:
    """As "prepared the index" does for "indexed", and "saved 4 hours" for "went from 6 hours to 2"."""
    things = noun_phrase(line.after(verb))
    if verb.stem in stems_of("making"):
        return any(
            source.is_verb and source.clause.doer == "self" and source.word.stem == thing.stem
            for thing in things[-1:]
            for source in sources[thing]
        )
    figures = line.clause_of(verb).figures if verb.lower in listed("bettering") else []
    return any(_is_a_fall(source) for figure in figures for source in sources[figure])


def _is_a_fall(source: Source) -> bool:
    """Of time or cost: when anything else falls, it may as well be a loss."""
    change = change_to(source)
    is_spent = any(word.stem in stems_of("spent") for word in source.clause.words[:REACH])
    return bool(is_spent and change and change.new < change.old)


def _is_inflection(given: Word, name: Word) -> bool:
    return given.lower.removesuffix("s") != name.lower.removesuffix("s") and name.text[0].isupper()
