"""A line keeps the words that limit what it uses: "studying for", "projected", "never"."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from hermes_resume.engine.claims.evidence import (
    Evidence,
    Source,
    Sources,
    Statement,
    words_between,
    words_meant,
)
from hermes_resume.engine.claims.faults import (
    fault,
)
from hermes_resume.engine.claims.grammar import REACH, Sentence
from hermes_resume.engine.claims.lexicon import read_toml, stems_of, whole_words
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.values.wording import ClaimFault


class Qualifier(NamedTuple):
    kind: str
    governs: str
    words: re.Pattern[str]
    kept: re.Pattern[str]
    reach: int
    crosses_commas: bool
    kept_by_echo: bool


@cache
def _qualifiers() -> tuple[Qualifier, ...]:
    return tuple(
        Qualifier(
            each["kind"],
            each["governs"],
            whole_words(each["words"]),
            whole_words(f"{each['kept']}|{each['words']}"),
            each.get("reach", REACH),
            each.get("crosses_commas", False),
            each.get("kept_by_echo", False),
        )
        for each in read_toml("qualifiers.toml")["qualifier"]
    )


def check_qualifiers(line: Sentence, sources: Sources, evidence: Evidence) -> Iterator[ClaimFault]:
    for qualifier, limits in _limits_of(evidence):
        if qualifier.kept_by_echo and _is_echoed(qualifier, sources, evidence):
            continue
        covered = _covered(qualifier, line)
        for word in line.words:
            found = sources[word]
            is_telling = word.is_content and word.stem not in stems_of("harmless")
            if is_telling and found and word not in covered and all(source in limits for source in found):
                detail = f"The facts limit “{word.text}” with {{}}, and the line doesn't."
                yield fault(qualifier.kind, limits[found[0]], detail)
                break


@lru_cache(maxsize=1)
def _limits_of(evidence: Evidence) -> list[tuple[Qualifier, dict[Source, str]]]:
    """Each qualifier that the facts have, with the words that it limits. Worked out once for all of a line."""
    found = []
    for qualifier in _qualifiers():
        if limits := dict(limit for statement in evidence.statements for limit in _limited(qualifier, statement)):
            found.append((qualifier, limits))
    return found


def _is_echoed(qualifier: Qualifier, sources: Sources, evidence: Evidence) -> bool:
    """Whether the line names each case that the facts name: "weekend waits" for "on weekends only"."""
    used = words_meant((word for word in sources if word.is_content), sources)
    marks = (mark for statement in evidence.statements for mark in _marks(qualifier.words, statement.sentence))
    return all(
        not used.isdisjoint([word for word in mark if word.is_content and word.lower != "very"][:1]) for mark in marks
    )


def _limited(qualifier: Qualifier, statement: Statement) -> Iterator[tuple[Source, str]]:
    sentence = statement.sentence
    marks = _marks(qualifier.words, sentence)
    if not marks:
        return
    if qualifier.governs in {"sentence", "figures"}:
        quote = sentence.quote(marks[0][0], marks[0][-1])
        if qualifier.governs == "figures" and statement.follows and not any(word.figure for word in sentence.words):
            statement = statement.follows
        for word in statement.sentence.words:
            if word.figure or qualifier.governs == "sentence":
                yield Source(statement, word), quote
        return
    for mark in marks:
        for word in _governed(qualifier, mark, sentence):
            yield Source(statement, word), sentence.quote(mark[0], mark[-1])


@lru_cache(maxsize=4096)
def _marks(words: re.Pattern[str], sentence: Sentence) -> list[list[Word]]:
    spans = [found.span() for found in words.finditer(sentence.text)]
    return [mark for mark in words_between(sentence, spans) if mark]


def _governed(qualifier: Qualifier, mark: list[Word], sentence: Sentence) -> Iterator[Word]:
    clause = mark[-1].clause
    for word in sentence.after(mark[-1], qualifier.reach):
        # "Proposed a plan that would…" runs on into its relative clause.
        runs_on = qualifier.crosses_commas or sentence.clause_of(word).words[0].lower in {"that", "we"}
        if word.clause != clause and not runs_on:
            break
        yield word
    if qualifier.governs == "clause":
        yield from (word for word in sentence.before(mark[0]) if word.clause == clause)


def _covered(qualifier: Qualifier, line: Sentence) -> set[Word]:
    """The words of the line that a kept qualifier still limits."""
    marks = _marks(qualifier.kept, line)
    if marks and qualifier.governs != "after":
        return set(line.words)
    covered = {word for mark in marks for word in (*mark, *_governed(qualifier, mark, line))}
    covered.update(word for mark in marks if mark[0].lower == "free" for word in line.before(mark[0], 1))
    if qualifier.kind != "negation":
        covered.update(word for mark in marks for word in line.clause_of(mark[0]).words)
    return covered
