"""A sentence as clauses and words, and what can be asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from hermes_resume.engine.claims.lexicon import listed, pattern, stems_of
from hermes_resume.engine.claims.tokens import Word
from hermes_resume.language.verbs import is_past, past_of_participle
from hermes_resume.language.words import is_person

# "Receiver" is the candidate in "I was trained".
Doer = Literal["self", "shared", "other", "thing", "receiver"]

# No rule looks further than this many words from where it starts, which keeps the time linear.
REACH = 12


@dataclass(eq=False)
class Clause:
    words: list[Word] = field(default_factory=list)
    verb: Word | None = None
    doer: Doer = "self"
    subject: list[Word] = field(default_factory=list)

    @cached_property
    def figures(self) -> list[Word]:
        return [word for word in self.words if word.figure]


@dataclass(eq=False)
class Sentence:
    text: str
    words: list[Word]
    clauses: list[Clause]

    def before(self, word: Word, count: int = REACH) -> list[Word]:
        """The nearest first."""
        return self.words[max(0, word.position - count) : word.position][::-1]

    def after(self, word: Word, count: int = REACH) -> list[Word]:
        return self.words[word.position + 1 : word.position + 1 + count]

    def previous(self, word: Word) -> str:
        """The word before, passing over "the" and its like."""
        return next((each.lower for each in self.before(word, 3) if each.lower not in listed("determiners")), "")

    def word_after(self, word: Word) -> str:
        return "".join(each.lower for each in self.after(word, 1))

    def clause_of(self, word: Word) -> Clause:
        return self.clauses[word.clause]

    def is_verb(self, word: Word) -> bool:
        return word is self.clause_of(word).verb

    def quote(self, first: Word, last: Word) -> str:
        return self.text[first.start : last.end]

    @cached_property
    def is_shared(self) -> bool:
        return pattern("shared").search(self.text) is not None

    @cached_property
    def stands_apart(self) -> bool:
        return pattern("apart").search(self.text) is not None


def is_inflected(word: Word) -> bool:
    is_ing = word.lower.endswith("ing") and len(word.text) > 4
    is_change = word.lower in listed("happenings_only")
    return is_ing or is_change or is_past(word.lower) or past_of_participle(word.lower) is not None


def names_people(word: Word) -> bool:
    return is_person(word.lower) or word.lower in listed("people") or word.lower.endswith(("ist", "ists", "ians"))


def noun_phrase(words: Sequence[Word]) -> list[Word]:
    """The content words with which `words` open, up to the first preposition or stop."""
    phrase: list[Word] = []
    for word in words:
        if word.is_period and phrase and not word.text.isalpha():
            break
        if word.lower in listed("prepositions") or (phrase and word.clause != phrase[0].clause):
            break
        if word.is_content:
            phrase.append(word)
        elif word.lower not in {"s", "/", "up", "out"} and (phrase or word.lower not in listed("determiners")):
            break
    return phrase


def is_own_title(word: Word, sentence: Sentence) -> bool:
    """The last word of "as a charge nurse", "I was the foreman" or an opening "Licensed surveyor who"."""
    is_person = names_people(word) or word.lower.endswith(("er", "or"))
    opener = next((each for each in sentence.before(word, 6) if each.lower in listed("title_openers")), None)
    if opener:
        following = sentence.after(opener)
        is_credential = word.text.isupper() and following[0].lower in {"a", "an", "the"}
        # A count after the title starts something new: "as a volunteer two evenings a month".
        ends = noun_phrase(following)[-1:] == [word] or (
            word in noun_phrase(following) and any(each.figure for each in sentence.after(word, 1))
        )
        return ends and (is_person or is_credential)
    first, verb = sentence.words[0], sentence.clauses[0].verb
    opening = noun_phrase(sentence.words[:6]) if first.is_content else []
    is_last = opening[-1:] == [word] or any(each.lower.endswith("ing") for each in sentence.after(word, 1))
    if word not in opening or not is_last:
        return False
    if verb and not (verb is first and first.lower in listed("credentials")):
        return False
    return names_people(word) or sentence.word_after(word) == "who"


def is_job_held(word: Word, sentence: Sentence) -> bool:
    """As in "I was a welder" and "I worked as a welder", and not in "I trained as a welder"."""
    clause = sentence.clause_of(word)
    is_held = clause.doer == "self" and (not clause.verb or clause.verb.stem in stems_of("modest"))
    return is_held and is_own_title(word, sentence)
