"""What a line says the candidate did, the facts say the candidate did: not someone else, and not with others."""

from collections.abc import Iterator

from hermes_resume.engine.claims.evidence import Source, Sources, words_used
from hermes_resume.engine.claims.faults import (
    fault,
    not_their_deed,
    the_other_way_round,
)
from hermes_resume.engine.claims.grammar import Clause, Sentence, is_inflected, is_job_held, names_people
from hermes_resume.engine.claims.lexicon import listed, pattern, stems_of
from hermes_resume.engine.claims.objects import has_as_subject, has_objects, measures_object, object_of
from hermes_resume.engine.claims.outcomes import direction, is_a_noun_of_the_facts
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault


def check_ownership(line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    for clause in line.clauses:
        verb = clause.verb
        if verb and clause.doer == "self" and verb.stem not in stems_of("modest") and not _is_by_another(verb, line):
            yield from _check_deed(verb, line, sources)
        yield from _check_credit(clause, line, sources)
    for word in line.words:
        found = sources[word]
        if found and _is_before_by(word, line) and all(map(_is_active, found)):
            yield the_other_way_round(f"{word.text} by")
        is_name = word.position and word.text[0].isupper()
        if is_name and found and all(map(_is_anothers_object, found)) and not _names_doer(found, sources):
            yield fault("ownership", word.text, "In the facts, {} is part of someone else's work.")


def _is_before_by(word: Word, sentence: Sentence) -> bool:
    return is_inflected(word) and not direction(word) and sentence.word_after(word) == "by"


def _is_active(source: Source) -> bool:
    clause = source.clause
    return clause.doer == "self" and source.word is clause.verb and not _is_before_by(source.word, source.sentence)


def _is_anothers_object(source: Source) -> bool:
    verb = source.clause.verb
    return source.clause.doer == "other" and verb is not None and verb.position < source.word.position


def _check_deed(verb: Word, line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    is_noun = not is_inflected(verb) and all(not source.is_verb for source in sources[verb])
    if is_noun and is_a_noun_of_the_facts(verb, line, sources) and any(map(names_people, line.after(verb, 1))):
        # "Charge nurse on a ward" opens with a title.
        return
    things = [word for word in object_of(verb, line) if sources[word] and not word.is_period]
    deed = line.quote(verb, things[-1]) if things else verb.text
    may_be_unsaid = verb.stem in stems_of("light") or (direction(verb) and verb.lower not in listed("happenings"))
    if may_be_unsaid and _is_said_of_another(verb, sources):
        yield not_their_deed(deed)
        return
    is_result = any(source.clause.doer == "thing" for source in sources[verb])
    if verb.stem in stems_of("outcomes") and (is_result or any(direction(each.word) for each in sources[verb])):
        return
    if sources[verb] and all(source.word.figure for source in sources[verb]):
        # "Exceeded" rests on the arithmetic.
        return
    if direction(verb) or not sources[verb] or (verb.stem in stems_of("light") and verb.lower != "made"):
        if things and verb.stem in stems_of("light") and all(map(_is_anothers, sources[things[-1]])):
            yield not_their_deed(deed)
        return
    own = [source for source in sources[verb] if _is_own_deed(source, verb)]
    if own and all(has_as_subject(source, things, sources) for source in own):
        yield the_other_way_round(deed)
    elif not own:
        yield not_their_deed(deed)
    elif things and not has_objects(own, things, line, sources) and not measures_object(own, things, line, sources):
        yield fault("scope", deed, f"The facts don't say {{}}: there, “{own[0].word.text}” is about something else.")


def _is_said_of_another(verb: Word, sources: Sources) -> bool:
    same = [source for source in sources[verb] if source.word.stem == verb.stem]
    return bool(same) and all(map(_is_anothers, same))


def _is_by_another(word: Word, sentence: Sentence) -> bool:
    following = sentence.after(word, 2)
    if len(following) < 2 or following[0].lower != "by" or word.lower.endswith("ing"):
        return False
    return is_inflected(word) and not following[1].figure and not following[1].lower.endswith("ing")


def _is_anothers(source: Source) -> bool:
    return source.clause.doer == "other" or _is_by_another(source.word, source.sentence)


def _is_own_deed(source: Source, verb: Word) -> bool:
    word, clause = source.word, source.clause
    if _is_anothers(source):
        return False
    if source.is_verb:
        if clause.doer == "receiver":
            return word.lower in listed("honours")
        return clause.doer != "thing" or verb.lower.endswith("ing") or word.stem not in stems_of("strong")
    if verb.stem not in stems_of("strong") and is_job_held(word, source.sentence):
        return True
    previous = source.sentence.before(word, 1)
    if previous and names_people(previous[0]) and is_inflected(word):
        return False
    if previous and previous[0].lower in {"to", "and", "help", "helped", "by", "for", "of", "with", "in", "on"}:
        return previous[0].lower in {"to", "and", "help", "helped"} or word.lower.endswith("ing") or _is_done(source)
    is_particle = clause.verb is not None and 0 < word.position - clause.verb.position < 3 and not word.is_content
    return is_particle or _is_done(source) or (verb.stem not in stems_of("strong") and is_inflected(word))


def _is_done(source: Source) -> bool:
    """A noun tells of a deed in "did the design" and "built a prototype", and not in "saw the design"."""
    verb = source.clause.verb
    if not verb or source.clause.doer not in {"self", "shared"}:
        return False
    is_doing = verb.stem in stems_of("light") or verb.lower in {"built", "wrote", "ran", "put", "took", "went"}
    return is_doing and source.word in object_of(verb, source.sentence) and not names_people(source.word)


def _check_credit(clause: Clause, line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    deeds = [clause.verb] if clause.verb else []
    if clause.verb and not sources[clause.verb]:
        deeds = object_of(clause.verb, line)[-1:]
    for word in (*deeds, *clause.figures):
        found = sources[word]
        if not found or word.stem in stems_of("modest") or pattern("helping").search(line.text, 0, word.end):
            continue
        if all(map(_is_helped, found)):
            yield fault("ownership", word.text, "The facts say that the candidate helped, and {} takes the credit.")
        elif _takes_it_alone(word, clause) and all(map(_is_shared, found)) and not pattern("sharing").search(line.text):
            yield fault("ownership", word.text, "The facts share {} with others, and the line doesn't.")
        elif word.figure and clause.doer != "other" and _drops_anothers_name(found, sources):
            yield fault("ownership", word.text, "In the facts, {} is someone else's.")


def _takes_it_alone(word: Word, clause: Clause) -> bool:
    """Not so in "a band that plays three concerts", where the line gives the deed to the group."""
    return clause.doer == "self" or bool(word.figure and word.figure.unit)


def _is_helped(source: Source) -> bool:
    """After "helped", with no new "I" between."""
    for word in source.sentence.before(source.word):
        if word.lower in {"i", ";"}:
            break
        is_verb = source.sentence.is_verb(word) or word.lower == "co"
        if is_verb and pattern("helping").fullmatch(word.text):
            return word.clause == source.word.clause or not source.clause.verb or source.clause.doer == "thing"
    return False


def _is_shared(source: Source) -> bool:
    return source.clause.doer == "shared" or source.sentence.is_shared


def _drops_anothers_name(found: list[Source], sources: Sources) -> bool:
    return all(map(_is_anothers, found)) and not _names_doer(found, sources)


def _names_doer(found: list[Source], sources: Sources) -> bool:
    doers = {word for source in found for word in source.clause.subject if word.is_content}
    # In "hospitals that run Epic", the doer stands before the clause.
    relative = [source for source in found if source.clause.words[0].lower in {"that", "who"}]
    doers.update(word for source in relative for word in source.sentence.before(source.clause.words[0], 1))
    return not doers or not doers.isdisjoint(words_used(sources))
