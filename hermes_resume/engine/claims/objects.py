"""What a verb acts on: "wrote tests for the app" is not "wrote the app"."""

from hermes_resume.engine.claims.evidence import Source, Sources, words_meant
from hermes_resume.engine.claims.grammar import Sentence, is_inflected, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.tokens import Word


def object_of(verb: Word, sentence: Sentence) -> list[Word]:
    for _ in range(3):
        # "Designed, built and tested the ramp"
        following = sentence.after(verb, 2)
        joined = len(following) == 2 and following[0].lower in {"and", ","}
        next_verb = sentence.clause_of(following[1]).verb if joined else None
        if not next_verb or next_verb.position <= verb.position:
            break
        verb = next_verb
    return noun_phrase(sentence.after(verb))


def has_objects(own: list[Source], things: list[Word], line: Sentence, sources: Sources) -> bool:
    joined = line.after(things[-1])
    more = noun_phrase(joined[1:]) if joined and joined[0].lower in {"and", ","} else []
    if not more or line.is_verb(more[0]) or not sources[more[-1]]:
        return any(_acts_on(source, things, sources) for source in own)
    if any(_acts_on(source, things, sources) for source in own):
        # "Designed the API and the database", where the facts only maintain the database.
        deeds = {source.clause for source in own}
        is_other_deed = all(each.clause.verb and each.clause not in deeds for each in sources[more[-1]])
        return not (is_other_deed and joined[0].lower == "and" and own[0].word.stem in stems_of("strong"))
    # In "a Python and Django API", the first name only describes the object.
    describes = joined[1] is more[0] and (len(more) > 1 or joined[0].text == ",")
    return describes and has_objects(own, more, line, sources)


def measures_object(own: list[Source], things: list[Word], line: Sentence, sources: Sources) -> bool:
    """As "hung 900 feet of cable" does, where the facts hang cable."""
    following = line.after(things[-1])
    if not any(word.figure for word in things) or not following or following[0].lower not in {"of", "in"}:
        return False
    measured = words_meant(noun_phrase(following[1:]), sources)
    return any(_head(object_of(each.word, each.sentence)) in measured for each in own)


def has_as_subject(source: Source, things: list[Word], sources: Sources) -> bool:
    """Whether the line's object is what does the deed in the facts, and to something else."""
    if not source.is_verb or source.clause.doer != "thing":
        return False
    meant = words_meant(things, sources)
    direct = object_of(source.word, source.sentence)
    return bool(direct) and not direct[0].figure and not meant.isdisjoint(source.clause.subject[-1:])


def _acts_on(source: Source, things: list[Word], sources: Sources) -> bool:
    """Whether the verb has the line's object in the facts."""
    sentence = source.sentence
    meant = words_meant(things, sources)
    direct = object_of(source.word, sentence)
    if not source.is_verb or not direct:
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
        if sentence.is_verb(word) and not word.lower.endswith("ing"):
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
