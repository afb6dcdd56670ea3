"""A line that only names a thing still claims it: a title as the candidate's, a piece of work as done."""

from collections.abc import Iterator

from hermes_resume.engine.claims.evidence import Evidence, Source, Sources, words_used
from hermes_resume.engine.claims.faults import (
    fault,
    not_their_deed,
    short_of_done,
    someone_elses_trait,
)
from hermes_resume.engine.claims.grammar import REACH, Sentence, is_inflected, is_own_title, names_people, noun_phrase
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.language.verbs import is_past


def check_standing(line: Sentence, sources: Sources, evidence: Evidence) -> Iterator[ClaimFault]:
    used = words_used(sources)
    for word in line.words:
        if not (found := sources[word]):
            continue
        if is_own_title(word, line) and not any(is_own_title(each.word, each.sentence) for each in found):
            yield fault("ownership", word.text, "The facts don't say that the candidate was the {}.")
        if word.position and word.text[0].isupper() and all(_is_others_trade(each, used) for each in found):
            yield someone_elses_trait(word.text)
    for clause in line.clauses:
        if clause.verb and clause.doer == "self":
            yield from _check_verb(clause.verb, line, sources, used)
    is_unreleased = evidence.says("unreleased")
    is_under_way = evidence.says("under_way")
    for word in line.words:
        is_of_a_part = any(each.figure for each in line.after(word, 1))
        is_said = any(source.word.stem in stems_of("ending") for source in sources[word])
        if is_under_way and word.stem in stems_of("ending") and not is_said and not is_of_a_part:
            yield short_of_done(word.text)
        if is_unreleased and word.lower == "delivered" and not sources[word]:
            yield short_of_done(word.text)


def _check_verb(verb: Word, line: Sentence, sources: Sources, used: set[Word]) -> Iterator[ClaimFault]:
    following, found = line.after(verb), sources[verb]
    things = [word for word in noun_phrase(following) if sources[word] and not word.is_period]
    if things and verb.stem in stems_of("light") and not any(source.is_verb for source in found):
        deed, given = line.quote(verb, things[-1]), sources[things[-1]]
        if verb.stem in stems_of("finishing") and all(_is_short_of_done(source, used) for source in given):
            yield short_of_done(deed)
        if all(map(_is_background, given)) or (verb.lower != "completed" and all(map(_is_lesson_taken, given))):
            yield not_their_deed(deed)
    if verb.lower in {"served", "sat"} and following and following[0].lower == "on":
        bodies = [word for word in noun_phrase(following[1:]) if sources[word]]
        if bodies and all(_preposition_in_clause(source) in {"for", "to", "before"} for source in sources[bodies[-1]]):
            yield fault("ownership", line.quote(verb, bodies[-1]), "The facts don't say that the candidate {}.")
    if not verb.position and not is_inflected(verb) and found and all(map(_is_past_deed, found)):
        yield fault("tense", verb.text, "The fact is in the past, and {} is not.")


def _is_others_trade(source: Source, used: set[Word]) -> bool:
    """As "Java" is in "recruited Java developers", for a line that leaves the developers out."""
    return any(
        names_people(each) and each.lower.endswith("s") and each not in used
        for each in source.sentence.after(source.word, 1)
    )


def _is_short_of_done(source: Source, used: set[Word]) -> bool:
    """The facts only arrange or begin the thing ("scheduled surgeries"), or do something else for it."""
    verb = source.clause.verb
    if any(word.lower in listed("unfinished") for word in source.sentence.before(source.word, 5)):
        return True
    if not verb or verb.position >= source.word.position:
        return False
    # "Meeting notes" are no meetings.
    if any(each.stem in stems_of("records") and each not in used for each in source.sentence.after(source.word, 1)):
        return True
    is_arranged = verb.stem in stems_of("short_of_doing") or _preposition_in_clause(source) in {"for", "about"}
    return is_arranged and not source.word.lower.endswith("ing")


def _is_background(source: Source) -> bool:
    """As the budget is in "Our budget was $3M"."""
    said = [word.lower for word in source.clause.words[:REACH]]
    return not source.clause.verb and said[0] in {"our", "the"} and not {"was", "is"}.isdisjoint(said)


def _is_lesson_taken(source: Source) -> bool:
    verb = source.clause.verb
    return verb is not None and verb.stem in stems_of("receiving") and source.word.stem in stems_of("lessons")


def _preposition_in_clause(source: Source) -> str:
    before = (word for word in source.sentence.before(source.word, 4) if word.clause == source.word.clause)
    return next((word.lower for word in before if word.lower in listed("prepositions")), "")


def _is_past_deed(source: Source) -> bool:
    return source.is_verb and is_past(source.word.lower) and source.word.lower not in listed("timeless")
