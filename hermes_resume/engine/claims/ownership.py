"""What a line says the candidate did, the facts say the candidate did: not someone else, and not with others."""

from collections.abc import Iterator

from hermes_resume.engine.claims.evidence import Source, Sources
from hermes_resume.engine.claims.faults import fault
from hermes_resume.engine.claims.grammar import Clause, Sentence, is_inflected, is_job_held, names_people, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, pattern, stems_of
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
        if found and _is_passive(word, line) and all(map(_is_active, found)):
            yield fault("direction", f"{word.text} by", "The facts have {} the other way round.")
        is_name = word.position and word.text[0].isupper()
        if is_name and found and all(map(_is_anothers_object, found)) and not _names_doer(found, sources):
            yield fault("ownership", word.text, "In the facts, {} is part of someone else's work.")


def _is_passive(word: Word, sentence: Sentence) -> bool:
    return is_inflected(word) and not direction(word) and [each.lower for each in sentence.after(word, 1)] == ["by"]


def _is_active(source: Source) -> bool:
    clause = source.clause
    return clause.doer == "self" and source.word is clause.verb and not _is_passive(source.word, source.sentence)


def _is_anothers_object(source: Source) -> bool:
    verb = source.clause.verb
    return source.clause.doer == "other" and verb is not None and verb.position < source.word.position


def _check_deed(verb: Word, line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    is_noun = not is_inflected(verb) and all(source.word is not source.clause.verb for source in sources[verb])
    if is_noun and is_a_noun_of_the_facts(verb, line, sources) and any(map(names_people, line.after(verb, 1))):
        # "Charge nurse on a ward" opens with a title.
        return
    things = [word for word in _object(verb, line) if sources[word] and not word.is_period]
    deed = line.quote(verb, things[-1]) if things else verb.text
    may_be_unsaid = verb.stem in stems_of("light") or (direction(verb) and verb.lower not in listed("happenings"))
    if may_be_unsaid and _is_said_of_another(verb, sources):
        yield fault("ownership", deed, "In the facts, {} is not something that the candidate did.")
        return
    is_result = any(source.clause.doer == "thing" for source in sources[verb])
    if verb.stem in stems_of("outcomes") and (is_result or any(direction(each.word) for each in sources[verb])):
        return
    if sources[verb] and all(source.word.figure for source in sources[verb]):
        # "Exceeded" rests on the arithmetic.
        return
    if direction(verb) or not sources[verb] or (verb.stem in stems_of("light") and verb.lower != "made"):
        if things and verb.stem in stems_of("light") and all(map(_is_anothers, sources[things[-1]])):
            yield fault("ownership", deed, "In the facts, {} is not something that the candidate did.")
        return
    own = [source for source in sources[verb] if _is_own_deed(source, verb)]
    if own and all(_has_as_subject(source, things, sources) for source in own):
        yield fault("direction", deed, "The facts have {} the other way round.")
    elif not own:
        yield fault("ownership", deed, "In the facts, {} is not something that the candidate did.")
    elif things and not _has_objects(own, things, line, sources) and not _measures_object(own, things, line, sources):
        yield fault("scope", deed, f"The facts don't say {{}}: there, “{own[0].word.text}” is about something else.")


def _measures_object(own: list[Source], things: list[Word], line: Sentence, sources: Sources) -> bool:
    """As "hung 900 feet of cable" does, where the facts hang cable."""
    following = line.after(things[-1])
    if not any(word.figure for word in things) or not following or following[0].lower not in {"of", "in"}:
        return False
    measured = {source.word for word in noun_phrase(following[1:]) for source in sources[word]}
    return any(_head(_object(each.word, each.sentence)) in measured for each in own)


def _has_as_subject(source: Source, things: list[Word], sources: Sources) -> bool:
    """Whether the line's object is what does the deed in the facts, and to something else."""
    if source.word is not source.clause.verb or source.clause.doer != "thing":
        return False
    meant = {each.word for thing in things for each in sources[thing]}
    direct = _object(source.word, source.sentence)
    return bool(direct) and not direct[0].figure and not meant.isdisjoint(source.clause.subject[-1:])


def _is_said_of_another(verb: Word, sources: Sources) -> bool:
    same = [source for source in sources[verb] if source.word.stem == verb.stem]
    return bool(same) and all(map(_is_anothers, same))


def _has_objects(own: list[Source], things: list[Word], line: Sentence, sources: Sources) -> bool:
    joined = line.after(things[-1])
    more = noun_phrase(joined[1:]) if joined and joined[0].lower in {"and", ","} else []
    if not more or more[0] is line.clauses[more[0].clause].verb or not sources[more[-1]]:
        return any(_acts_on(source, things, sources) for source in own)
    if any(_acts_on(source, things, sources) for source in own):
        # "Designed the API and the database", where the facts only maintain the database.
        deeds = {source.clause for source in own}
        is_other_deed = all(each.clause.verb and each.clause not in deeds for each in sources[more[-1]])
        return not (is_other_deed and joined[0].lower == "and" and own[0].word.stem in stems_of("strong"))
    # In "a Python and Django API", the first name only describes the object.
    describes = joined[1] is more[0] and (len(more) > 1 or joined[0].text == ",")
    return describes and _has_objects(own, more, line, sources)


def _object(verb: Word, sentence: Sentence) -> list[Word]:
    for _ in range(3):
        # "Designed, built and tested the ramp"
        following = sentence.after(verb, 2)
        joined = len(following) == 2 and following[0].lower in {"and", ","}
        next_verb = sentence.clauses[following[1].clause].verb if joined else None
        if not next_verb or next_verb.position <= verb.position:
            break
        verb = next_verb
    return noun_phrase(sentence.after(verb))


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
    if word is clause.verb:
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
    return is_doing and source.word in _object(verb, source.sentence) and not names_people(source.word)


def _acts_on(source: Source, things: list[Word], sources: Sources) -> bool:
    """Whether the verb has the line's object in the facts: "wrote tests for the app" is not "wrote the app"."""
    sentence = source.sentence
    meant = {each.word for thing in things for each in sources[thing]}
    direct = _object(source.word, sentence)
    if source.word is not source.clause.verb or not direct:
        following = sentence.after(source.word, 3)
        points_back = not following or any(word.lower in listed("pronouns") or word.text == "." for word in following)
        return points_back or not meant.isdisjoint((*sentence.before(source.word), *sentence.after(source.word)))
    if source.word.lower == "taught" and direct[-1].stem in stems_of("lessons") and not meant.isdisjoint(direct):
        # To teach a pottery class is to teach pottery.
        return True
    head = _head(direct)
    if head in meant or (head and head.lower == "ones") or all(word in meant or word.is_period for word in direct):
        return True
    # Further objects: "of 8 nurses", "and ladders", and for a verb that claims no charge, "to 140 students".
    links = {"and", ",", "or"} | (set() if source.word.stem in stems_of("strong") else {"to", "with"})
    if source.word.stem in stems_of("exchanging"):
        links.discard("with")
    if direct[-1].stem in stems_of("collections") or direct[-1].figure:
        links.add("of")
    for word in sentence.after(direct[-1]):
        if word is sentence.clauses[word.clause].verb and not word.lower.endswith("ing"):
            break
        if word.lower in links and _head(noun_phrase(sentence.after(word))) in meant:
            return True
        if word.lower in listed("prepositions") - links and not meant.isdisjoint(noun_phrase(sentence.after(word))):
            break
    return False


def _head(phrase: list[Word]) -> Word | None:
    """The noun that the others describe. A participle after it starts something new: "a dashboard used by"."""
    nouns: list[Word] = []
    for word in phrase:
        # "Lathes making valves" are lathes, and "ticket scanning software" is software.
        is_participle = nouns and nouns[-1].lower.endswith("s") and is_inflected(word)
        if is_participle or (nouns and (word.is_period or word.lower in listed("after_objects"))):
            break
        is_empty = word.lower.endswith("ed") or word.stem in stems_of("empty_nouns")
        if not word.figure and not (word is phrase[-1] and word is not phrase[0] and is_empty):
            nouns.append(word)
    return nouns[-1] if nouns else next(iter(phrase), None)


def _check_credit(clause: Clause, line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    deeds = [clause.verb] if clause.verb else []
    if clause.verb and not sources[clause.verb]:
        deeds = _object(clause.verb, line)[-1:]
    for word in (*deeds, *clause.figures):
        found = sources[word]
        if not found or word.stem in stems_of("modest") or pattern("helping").search(line.text, 0, word.end):
            continue
        if all(map(_is_helped, found)):
            yield fault("ownership", word.text, "The facts say that the candidate helped, and {} takes the credit.")
        elif _takes_it_alone(word, clause) and all(map(_is_shared, found)) and not pattern("sharing").search(line.text):
            yield fault("ownership", word.text, "The facts share {} with others, and the line doesn't.")
        elif (
            word.figure and clause.doer != "other" and all(map(_is_anothers, found)) and not _names_doer(found, sources)
        ):
            yield fault("ownership", word.text, "In the facts, {} is someone else's.")


def _takes_it_alone(word: Word, clause: Clause) -> bool:
    """Not so in "a band that plays three concerts", where the line gives the deed to the group."""
    return clause.doer == "self" or bool(word.figure and word.figure.unit)


def _is_helped(source: Source) -> bool:
    """After "helped", with no new "I" between."""
    for word in source.sentence.before(source.word):
        if word.lower in {"i", ";"}:
            break
        is_verb = word is source.sentence.clauses[word.clause].verb or word.lower == "co"
        if is_verb and pattern("helping").fullmatch(word.text):
            return word.clause == source.word.clause or not source.clause.verb or source.clause.doer == "thing"
    return False


def _is_shared(source: Source) -> bool:
    return source.clause.doer == "shared" or source.sentence.is_shared


def _names_doer(found: list[Source], sources: Sources) -> bool:
    doers = {word for source in found for word in source.clause.subject if word.is_content}
    # In "hospitals that run Epic", the doer stands before the clause.
    relative = [source for source in found if source.clause.words[0].lower in {"that", "who"}]
    doers.update(word for source in relative for word in source.sentence.before(source.clause.words[0], 1))
    return not doers or any(source.word in doers for each in sources.values() for source in each)
