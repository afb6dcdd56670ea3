"""The facts, read once, and for each word of a line the places in them that allow it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hermes_resume.engine.claims.grammar import Clause, Sentence
from hermes_resume.engine.claims.lexicon import Phrase, licences, pattern
from hermes_resume.engine.claims.parsing import read_sentences
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.engine.vocabulary import find_term, find_terms, implied_by
from pool.schema.policy import Term

_LONGEST_PHRASE = 6


class Passage(NamedTuple):
    text: str
    role: str = ""
    # Whether it goes on from the passage before, as a result goes on from the work.
    continues: bool = True


@dataclass(eq=False)
class Statement:
    sentence: Sentence
    role: str
    follows: "Statement | None"


class Source(NamedTuple):
    statement: Statement
    word: Word

    @property
    def sentence(self) -> Sentence:
        return self.statement.sentence

    @property
    def clause(self) -> Clause:
        return self.sentence.clause_of(self.word)

    @property
    def is_verb(self) -> bool:
        return self.sentence.is_verb(self.word)


# For each word of a line, the places in the facts that allow it.
Sources = dict[Word, list[Source]]


def words_meant(words: Iterable[Word], sources: Sources) -> set[Word]:
    """The words of the facts that these words of the line stand for."""
    return {source.word for word in words for source in sources[word]}


def words_used(sources: Sources) -> set[Word]:
    return words_meant(sources, sources)


def words_between(sentence: Sentence, spans: Sequence[tuple[int, int]]) -> list[list[Word]]:
    """The words of each span of characters."""
    at = {offset: word for word in sentence.words for offset in range(word.start, word.end)} if spans else {}
    return [list(dict.fromkeys(at[offset] for offset in range(*span) if offset in at)) for span in spans]


class Evidence:
    def __init__(self, passages: Sequence[Passage], terms: Sequence[Term] = ()) -> None:
        self.statements: list[Statement] = []
        for passage in passages:
            previous = self.statements[-1] if self.statements and passage.continues else None
            for sentence in read_sentences(passage.text):
                previous = Statement(sentence, passage.role, previous)
                self.statements.append(previous)
        self.words = [Source(statement, word) for statement in self.statements for word in statement.sentence.words]
        self._terms = terms
        self._phrases: dict[Phrase, list[Source]] = defaultdict(list)
        self._names: dict[str, list[Source]] = defaultdict(list)
        for statement in self.statements:
            self._index(statement)

    def sources(self, line: Sentence) -> Sources:
        found: Sources = {word: [] for word in line.words}
        for words in _runs(line):
            for key in _keys(words, of_line=True):
                # A tool or a credential is not spelled out by whichever words have its initials.
                if key[0] == "spelled out" and any(word.text.istitle() and word.position for word in words):
                    continue
                for word in words:
                    found[word] += self._phrases.get(key, ())
        for name, words, is_exact in self._named(line):
            # "Pediatric" and "PICU" are one term to the vocabulary, but the short form says more.
            says_more = not is_exact and len(words) == 1 and words[0].text.isupper()
            if not says_more:
                for word in words:
                    found[word] += self._names.get(name, ())
        return found

    def says(self, pattern_name: str) -> bool:
        return any(pattern(pattern_name).search(statement.sentence.text) for statement in self.statements)

    def _index(self, statement: Statement) -> None:
        for words in _runs(statement.sentence):
            phrase = tuple(word.stem for word in words)
            keys = {*licences().get(phrase, ()), *_keys(words, of_line=False)}
            for key in keys:
                self._phrases[key] += (Source(statement, word) for word in words if word.is_content or word is words[0])
        for name, words, _ in self._named(statement.sentence):
            for shown in (name, *implied_by(name)):
                self._names[shown] += (Source(statement, word) for word in words)

    def _named(self, sentence: Sentence) -> Iterator[tuple[str, list[Word], bool]]:
        spans = [(span.name, (span.start, span.end), span.kind != "practice") for span in find_terms(sentence.text)]
        for term in self._terms:
            for spelling in (term.name, *term.aliases):
                spans += [(term.name, span, True) for span in find_term(sentence.text, spelling)]
        for (name, _, is_exact), words in zip(spans, words_between(sentence, [s[1] for s in spans]), strict=True):
            yield name, words, is_exact


def _runs(sentence: Sentence) -> Iterator[list[Word]]:
    for start in range(len(sentence.words)):
        for end in range(start + 1, min(start + _LONGEST_PHRASE, len(sentence.words)) + 1):
            yield sentence.words[start:end]


def _keys(words: list[Word], *, of_line: bool) -> Iterator[Phrase]:
    """What a run of words is looked up by. An acronym meets the words that it stands for, and never other words."""
    if of_line or len(words) == 1:
        yield tuple(word.stem for word in words)
    letters = words[0].text.removesuffix("s").replace("&", "")
    spelled = [word for word in words if word.lower not in {"and", ",", "of", "for", "on", "to"}]
    if len(words) == 1 and letters.isupper() and letters.isalpha():
        # Two letters are the initials of too many pairs of words for a line to bring them in.
        if len(letters) > 2 or not of_line:
            yield ("shortened" if of_line else "spelled out", letters.lower())
    elif len(spelled) > 1 and all(word.text.isalpha() and word.is_content and not word.figure for word in spelled):
        kind = "spelled out" if of_line else "shortened"
        yield (kind, "".join(word.lower[0] for word in spelled))
        # A small word may give its letter too, as in "request for proposal".
        if len(spelled) < len(words) and words[0].is_content and words[-1].is_content:
            yield (kind, "".join(word.lower[0] for word in words))
