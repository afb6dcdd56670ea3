"""As much parsing as it takes to say who did what: clauses, their verbs, doers and objects."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from hermes_resume.engine.claims.lexicon import listed, pattern, stems_of
from hermes_resume.engine.claims.tokens import Word, read_words
from hermes_resume.engine.write.verbs import past_of_participle
from pool.sentences.actions import is_person
from pool.sentences.lexicon import is_past, is_present

# "Receiver" is the candidate in "I was trained".
Doer = Literal["self", "shared", "other", "thing", "receiver"]

# No rule looks further than this many words from where it starts, which keeps the time linear.
REACH = 12
_STOPS = frozenset(",;:()—–-.!?")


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

    def quote(self, first: Word, last: Word) -> str:
        return self.text[first.start : last.end]

    @cached_property
    def is_shared(self) -> bool:
        return pattern("shared").search(self.text) is not None

    @cached_property
    def stands_apart(self) -> bool:
        return pattern("apart").search(self.text) is not None


@lru_cache(maxsize=1024)
def read_sentence(text: str) -> Sentence:
    sentence = Sentence(text, read_words(text), [Clause()])
    for word in sentence.words:
        if sentence.clauses[-1].words and _opens_clause(word, sentence):
            sentence.clauses.append(Clause())
        word.clause = len(sentence.clauses) - 1
        sentence.clauses[-1].words.append(word)
    main: Doer = "self"
    for index, clause in enumerate(sentence.clauses):
        _find_verb(clause, sentence)
        clause.doer = _doer(clause, sentence, main)
        if index and _goes_on_with_anothers_deed(clause, sentence.clauses[index - 1]):
            clause.doer = "other"
        elif clause.verb and clause.words[0].lower not in listed("asides"):
            main = "self" if clause.doer == "receiver" else clause.doer
    return sentence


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
    return names_people(word) or [each.lower for each in sentence.after(word, 1)] == ["who"]


def is_job_held(word: Word, sentence: Sentence) -> bool:
    """As in "I was a welder" and "I worked as a welder", and not in "I trained as a welder"."""
    clause = sentence.clauses[word.clause]
    is_held = clause.doer == "self" and (not clause.verb or clause.verb.stem in stems_of("modest"))
    return is_held and is_own_title(word, sentence)


def _goes_on_with_anothers_deed(clause: Clause, previous: Clause) -> bool:
    """As "and paid for" does in "tours that our agent booked and paid for"."""
    if previous.doer != "other" or not clause.verb or clause.subject or clause.words[0].lower != "and":
        return False
    return previous.words[-1] is previous.verb or not any(word.is_content for word in clause.words[2:REACH])


def _opens_clause(word: Word, sentence: Sentence) -> bool:
    following = sentence.after(word, 4)
    previous = sentence.words[word.position - 1]
    if previous.text in _STOPS and len(sentence.clauses[-1].words) == 1:
        return False
    if word.text in _STOPS or word.lower in listed("clause_openers"):
        return True
    if word.lower in {"i", "we"}:
        return previous.lower not in {"and", *listed("clause_openers")}
    if word.lower == "by":
        return bool(following) and following[0].lower.endswith("ing")
    if word.lower != "and" or not following or [each.lower for each in following[:2]] == ["a", "half"]:
        return False
    if following[0].lower == "i":
        return any(map(is_inflected, sentence.before(word)))
    opens_with_verb = is_inflected(following[0]) or following[0].lower in listed("auxiliaries")
    has_own_figure = any(each.figure for each in sentence.before(word, 4)) and any(each.figure for each in following)
    has_own_verb = any(is_past(each.lower) for each in following) and any(map(is_inflected, sentence.before(word)))
    is_range = sentence.previous(previous) == "between"
    return opens_with_verb or has_own_verb or (has_own_figure and not is_range)


def _find_verb(clause: Clause, sentence: Sentence) -> None:
    skipped = listed("auxiliaries") | listed("clause_openers") | {"and", "by", "co", "ve", "m"}
    for word in clause.words[:REACH]:
        if not word.text[0].isalnum() or word.lower in skipped or (word.lower.endswith("ly") and not clause.subject):
            continue
        if _is_verb(word, clause, sentence):
            clause.verb = word
            return
        clause.subject.append(word)


def _is_verb(word: Word, clause: Clause, sentence: Sentence) -> bool:
    previous = sentence.words[word.position - 1].lower if word.position else ""
    if previous in listed("determiners") - {"this"}:
        return False
    if previous in {"i", "we"}:
        return word.lower not in listed("determiners")
    if not clause.subject:
        # "Build time fell" opens with a noun, however like a verb it looks.
        if any(
            each.lower in listed("happenings_only") for each in sentence.after(word, 4) if each.clause == word.clause
        ):
            return False
        return is_inflected(word) or (previous in {"", "and", "which", "that", "who"} and is_present(word.lower))
    if word.lower.endswith("ing"):
        return previous in listed("auxiliaries")
    is_habit = previous in {"it", "they", "he", "she"} or (names_people(clause.subject[-1]) and is_present(word.lower))
    return is_inflected(word) or is_habit


def _doer(clause: Clause, sentence: Sentence, main: Doer) -> Doer:
    subject = [word.lower for word in clause.subject]
    if not clause.verb:
        return main if "i" not in subject else "self"
    if _is_passive(clause.verb, sentence):
        return "receiver" if subject in ([], ["i"], ["we"]) else "other"
    if "i" in subject:
        return "shared" if sentence.words[clause.verb.position - 2].lower == "and" and len(subject) > 1 else "self"
    if "we" in subject or ({"my", "our"} & set(subject) and _names_a_group(subject)):
        return "shared"
    if clause.subject:
        is_named = clause.subject[-1].text.istitle() and clause.subject[-1].text not in {
            "It",
            "This",
            "That",
            "Some",
            "Most",
            "All",
        }
        is_employer = subject[-1] in listed("organizations") and clause.verb.lower not in listed("happenings")
        # No list has every trade, and it takes a person to give or to design: "a senator gave the keynote".
        is_trade = subject[-1].removesuffix("s").endswith(("or", "er", "ant")) and clause.verb.lower in listed(
            "done_by_people"
        )
        is_someone = is_employer or is_trade or any(map(names_people, clause.subject[-2:]))
        return "other" if is_someone or (is_named and clause.verb.stem in stems_of("strong")) else "thing"
    opener = next((word for word in clause.words[:2] if word.lower in {"that", "which", "who"}), None)
    if opener:
        if opener.lower == "who" and any(is_own_title(word, sentence) for word in sentence.before(opener, 1)):
            return main
        is_someone = any(
            names_people(word) or word.lower.removesuffix("s") in listed("organizations")
            for word in sentence.before(opener, 1)
        )
        return "other" if opener.lower == "who" or is_someone else "thing"
    return main


def _names_a_group(subject: list[str]) -> bool:
    """As "my night crew" and "my team of six" do, and "my team's backlog" doesn't."""
    head = subject[: subject.index("of")] if "of" in subject else subject
    return bool(head) and head[-1] in listed("groups")


def _is_passive(verb: Word, sentence: Sentence) -> bool:
    if verb.lower.endswith("ing") or not is_inflected(verb):
        return False
    return any(word.lower in {"was", "were", "been", "am", "is", "are", "got"} for word in sentence.before(verb, 2))
