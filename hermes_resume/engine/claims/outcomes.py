"""A change goes the way that the facts say, and is put down to the candidate's work only if they put it so."""

from collections import defaultdict
from collections.abc import Iterator

from hermes_resume.engine.claims.arithmetic import change_to
from hermes_resume.engine.claims.evidence import Evidence, Source, Sources, Statement
from hermes_resume.engine.claims.faults import fault
from hermes_resume.engine.claims.grammar import REACH, Clause, Sentence
from hermes_resume.engine.claims.lexicon import listed, pattern, stem, stems_of
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault


def direction(word: Word) -> int:
    root = stem(word.text)
    return (root in stems_of("up")) - (root in stems_of("down"))


def check_outcomes(line: Sentence, sources: Sources, evidence: Evidence) -> Iterator[ClaimFault]:
    for clause in line.clauses:
        for word in clause.words:
            is_link = word is clause.verb and word.lower in listed("causing")
            if not (direction(word) or is_link or (word is clause.verb and word.stem in stems_of("outcomes"))):
                continue
            if word is not clause.verb and is_a_noun_of_the_facts(word, line, sources):
                continue
            home = _home(word, clause, sources)
            if direction(word) and not (home and _goes(home, direction(word), word, sources)):
                yield fault("direction", word.text, "The facts tell of no change that {} describes.")
            elif home and word is clause.verb and _invents_cause(word, home, line, sources, evidence):
                yield fault("cause", word.text, "{} credits this work with a result, and the facts don't.")
        yield from _moved_between_roles(clause, line, sources)


def is_a_noun_of_the_facts(word: Word, line: Sentence, sources: Sources) -> bool:
    """As in "the falls protocol": the same word, before the same word."""
    following = [each.stem for each in line.after(word, 1) if each.is_content and not each.figure]
    return bool(following) and any(
        source.word.lower == word.lower and [each.stem for each in source.sentence.after(source.word, 1)] == following
        for source in sources[word]
    )


def _home(change: Word, clause: Clause, sources: Sources) -> Source | None:
    """A word of the clause in the facts that this change is about."""
    votes: dict[Clause, float] = defaultdict(float)
    first: dict[Clause, Source] = {}
    for word in clause.words:
        if word.is_content and (word is not change or word.figure):
            homes = {source.clause: source for source in sources[word]}
            first = homes | first
            nearness = 1 / (1 + abs(word.position - change.position))
            for home in homes:
                votes[home] += nearness + (10 if word.figure and word.figure.unit != "ordinal" else 0)
    for home in {source.clause for source in sources[change]} & votes.keys():
        votes[home] += 0.1
    return first[max(votes, key=votes.__getitem__)] if votes else next(iter(sources[change]), None)


def _goes(home: Source, way: int, word: Word, sources: Sources) -> bool:
    if any(source.clause is home.clause for source in sources[word]) and not word.figure:
        return True
    for each in home.clause.figures:
        change = change_to(Source(home.statement, each))
        if change and not any(map(direction, home.clause.words[:REACH])):
            return (change.new - change.old) * way > 0
    # In "cut costs 5% and waste 9%", the second clause borrows the verb of the first.
    nearby = home.sentence.clauses[max(0, home.word.clause - 2) : home.word.clause + 1]
    for clause in reversed(nearby):
        ways = {direction(each) for each in clause.words} - {0}
        if ways or clause.verb:
            return ways == {way}
    return False


def _invents_cause(verb: Word, home: Source, line: Sentence, sources: Sources, evidence: Evidence) -> bool:
    clause, result = line.clause_of(verb), home.statement
    if clause.subject and clause.doer != "self":
        return False
    given = home.clause.verb
    just_happened = home.clause.doer != "self" and (given is None or given.lower in listed("happenings"))
    if just_happened and _has_other_cause(result, evidence):
        return True
    is_linked = verb.lower.endswith("ing") or clause.doer == "thing" or pattern("means").search(line.text)
    others = {
        found[0].statement
        for word, found in sources.items()
        if word.is_content and found and all(source.statement is not result for source in found)
        if word.stem not in stems_of("harmless") and _is_tied(word, verb, line)
    }
    if not others or not is_linked:
        return False
    points_back = any(word.lower in listed("pronouns") for word in result.sentence.words)
    is_own_deed = (
        not points_back
        and home.clause.doer == "self"
        and any(
            each.verb and not each.verb.lower.endswith("ing")
            for each in result.sentence.clauses[: home.word.clause + 1]
        )
    )
    return is_own_deed or result.follows is None or not others <= {result.follows, result.follows.follows}


def _is_tied(word: Word, verb: Word, line: Sentence) -> bool:
    """False across "and" or a semicolon, which only list."""
    first, last = sorted((word.clause, verb.clause))
    return not any(
        opener.lower in {"and", ";", "while"}
        for clause in line.clauses[first + 1 : last + 1]
        for opener in clause.words[:2]
    )


def _has_other_cause(result: Statement, evidence: Evidence) -> bool:
    if result.sentence.stands_apart:
        return True
    has_deed = any(clause.verb and clause.doer in {"self", "shared"} for clause in result.sentence.clauses)
    others_act = any(
        clause.doer == "other" and clause.verb and clause.verb.lower not in listed("happenings")
        for statement in evidence.statements
        for clause in statement.sentence.clauses
    )
    return others_act or not (has_deed or result.follows)


def _moved_between_roles(clause: Clause, line: Sentence, sources: Sources) -> Iterator[ClaimFault]:
    for word in clause.words:
        if not sources[word] or not (word.figure or direction(word) or word.stem in stems_of("outcomes")):
            continue
        roles = {source.statement.role for source in sources[word]}
        for other in line.words:
            elsewhere = sources[other] and not any(source.statement.role in roles for source in sources[other])
            if other.is_content and elsewhere and _is_tied(other, word, line):
                yield fault("role", word.text, f"{{}} comes from one role, and “{other.text}” from another.")
                break
