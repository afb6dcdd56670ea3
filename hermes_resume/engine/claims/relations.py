"""A word that the facts allow keeps its relation to the others: its side of a move, its bearer, its number."""

from collections.abc import Iterator

from hermes_resume.engine.claims.evidence import Source, Sources, words_meant, words_used
from hermes_resume.engine.claims.faults import (
    fault,
    someone_elses_trait,
    the_other_way_round,
)
from hermes_resume.engine.claims.grammar import Sentence, names_people, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault

_OPPOSITES = {
    "from": {"to", "into", "onto"},
    "to": {"from"},
    "into": {"from"},
    "before": {"after"},
    "after": {"before"},
}


def check_relations(line: Sentence, sources: Sources, named: set[Word]) -> Iterator[ClaimFault]:
    """`named` are the words of a tool's or a credential's name, in which a final "s" is no plural."""
    used = words_used(sources)
    for word in line.words:
        if not word.is_content or not sources[word] or word.figure:
            continue
        if _is_reversed(word, line, sources):
            yield the_other_way_round(f"{line.previous(word)} {word.text}")
        if _widens_to_all(word, line, sources):
            yield fault("scope", word.text, "The facts say {} of something else.")
        if all(_describes_someone_left_out(source, used) for source in sources[word]):
            yield someone_elses_trait(word.text)
        makes_many_of_one = all(_is_only_one(word, source) for source in sources[word])
        if makes_many_of_one and word not in named and _is_main_work(word, line):
            yield fault("scope", word.text, "The line says {}, and the facts tell of only one.")


def _is_reversed(word: Word, line: Sentence, sources: Sources) -> bool:
    if not (opposites := _OPPOSITES.get(_side(word, line))):
        return False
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


def _widens_to_all(word: Word, line: Sentence, sources: Sources) -> bool:
    """The line has "all" of one thing, where the facts have "all" of another, or "all day"."""
    if word.lower not in {"all", "every"} or not (meant := words_meant(noun_phrase(line.after(word)), sources)):
        return False
    for source in sources[word]:
        following = [each for each in source.sentence.after(source.word, 6) if each.lower not in {"of", "one"}]
        given = noun_phrase(following)
        # "Corrected all of them" points back at the things, and "all of them still run" tells something else.
        verb = source.clause.verb
        points_back = not given and verb is not None and verb.position < source.word.position
        if points_back or not meant.isdisjoint(given):
            return False
    return True


def _describes_someone_left_out(source: Source, used: set[Word]) -> bool:
    """As "PhD" does in "for a professor with a PhD"."""
    before = [word for word in source.sentence.before(source.word, 4) if word.lower not in listed("determiners")]
    if len(before) < 2 or before[0].lower != "with" or not names_people(before[1]) or before[1] in used:
        return False
    return _preposition(before[1], source.sentence) in {"for", "under", "with", "alongside", "to"}


def _is_only_one(word: Word, source: Source) -> bool:
    """The line has "services" where the facts have "a service"."""
    if word.lower not in {f"{source.word.lower}s", f"{source.word.lower}es", f"{source.word.lower[:-1]}ies"}:
        return False
    nearby = (*source.sentence.before(source.word), *source.sentence.after(source.word))
    if any(each.is_period or each.lower in {"each", "every"} for each in nearby):
        return False
    opener = next((each for each in source.sentence.before(source.word, 4) if each.lower in {"a", "an", "one"}), None)
    return opener is not None and source.word in noun_phrase(source.sentence.after(opener))[-1:]


def _is_main_work(word: Word, line: Sentence) -> bool:
    """Elsewhere a plural is only the style of a resume: "by changing suppliers"."""
    verb = line.clause_of(word).verb
    return not word.clause or (verb is not None and (verb.stem in stems_of("strong") or not verb.lower.endswith("ing")))
