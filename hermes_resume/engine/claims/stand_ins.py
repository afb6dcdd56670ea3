"""Verbs that the facts allow by their grammar: a plainer one for the same deed, or the deed for the job title."""

import re

from hermes_resume.engine.claims.evidence import Evidence, Source, Sources
from hermes_resume.engine.claims.grammar import Sentence, is_inflected, is_job_held, noun_phrase
from hermes_resume.engine.claims.lexicon import Phrase, stem, stems_of, verb_kinds
from hermes_resume.engine.claims.tokens import Word

_DOER_ENDING = re.compile(r"(?<=\w{3})[eo]r$")
_REACH_OF_HOW = 6


def add_stand_ins(line: Sentence, sources: Sources, evidence: Evidence) -> None:
    """Gives such a verb the source that it stands for, so that every limit on that source still binds it."""
    for clause in line.clauses:
        verb = clause.verb
        if verb and clause.doer == "self" and not sources[verb] and verb.stem not in stems_of("light"):
            sources[verb] = _titles(verb, evidence) or _deeds(verb, line, sources)


def _titles(verb: Word, evidence: Evidence) -> list[Source]:
    """A dispatcher dispatches, but a manager at a hotel need not manage the hotel."""
    if verb.stem in stems_of("strong") or not is_inflected(verb):
        return []
    return [
        source
        for source in evidence.words
        if stem(_DOER_ENDING.sub("ing", source.word.lower)) == verb.stem and is_job_held(source.word, source.sentence)
    ]


def _deeds(verb: Word, line: Sentence, sources: Sources) -> list[Source]:
    """The candidate's own verbs of the same kind, in the clauses that name this verb's object."""
    things = (source for thing in noun_phrase(line.after(verb)) for source in sources[thing])
    return [
        Source(thing.statement, given)
        for thing in {thing.clause: thing for thing in things}.values()
        if (given := thing.clause.verb) and thing.clause.doer == "self"
        if any((verb.stem,) in verb_kinds().get(name, ()) for name in _names(given, thing.sentence))
    ]


def _names(verb: Word, sentence: Sentence) -> list[Phrase]:
    """The verb alone, with its particle ("went through"), and with a later "how" ("showed them how")."""
    following = sentence.after(verb, _REACH_OF_HOW)
    partners = [*following[:1], *(word for word in following if word.lower == "how")]
    return [(verb.stem,), *((verb.stem, word.stem) for word in partners)]
