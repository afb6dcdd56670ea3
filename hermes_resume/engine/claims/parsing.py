"""As much parsing as it takes to say who did what: clauses, their verbs and their doers."""

from functools import lru_cache

from hermes_resume.engine.claims.grammar import REACH, Clause, Doer, Sentence, is_inflected, is_own_title, names_people
from hermes_resume.engine.claims.lexicon import listed, stems_of
from hermes_resume.engine.claims.tokens import Word, read_words
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.verbs import is_past, is_present
from hermes_resume.language.words import straighten

_STOPS = frozenset(",;:()—–-.!?")
# A capital doesn't make these a name.
_NOT_NAMES = {"It", "This", "That", "Some", "Most", "All"}


def read_sentences(text: str) -> list[Sentence]:
    return [_read_sentence(sentence) for sentence in split_sentences(straighten(text))]


@lru_cache(maxsize=1024)
def _read_sentence(text: str) -> Sentence:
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
        if _reads_as_verb(word, clause, sentence):
            clause.verb = word
            return
        clause.subject.append(word)


def _reads_as_verb(word: Word, clause: Clause, sentence: Sentence) -> bool:
    previous = sentence.words[word.position - 1].lower if word.position else ""
    if previous in listed("determiners") - {"this"}:
        return False
    if previous in {"i", "we"}:
        return word.lower not in listed("determiners")
    if not clause.subject:
        # "Build time fell" opens with a noun, however like a verb it looks.
        following = {each.lower for each in sentence.after(word, 4) if each.clause == word.clause}
        if following & listed("happenings_only"):
            return False
        # After a verb in the past, "and freight costs" goes on with its object.
        is_joined = previous == "and" and not is_past(sentence.words[0].lower)
        return is_inflected(word) or (
            (is_joined or previous in {"", "which", "that", "who"}) and is_present(word.lower)
        )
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
        return "other" if _is_someone(clause.subject, clause.verb) else "thing"
    opener = next((word for word in clause.words[:2] if word.lower in {"that", "which", "who"}), None)
    return _doer_of_relative_clause(opener, sentence, main) if opener else main


def _is_someone(subject: list[Word], verb: Word) -> bool:
    last = subject[-1]
    is_named = last.text.istitle() and last.text not in _NOT_NAMES and verb.stem in stems_of("strong")
    is_employer = last.lower in listed("organizations") and verb.lower not in listed("happenings")
    # No list has every trade, and it takes a person to give or to design: "a senator gave the keynote".
    is_trade = last.lower.removesuffix("s").endswith(("or", "er", "ant")) and verb.lower in listed("done_by_people")
    return is_named or is_employer or is_trade or any(map(names_people, subject[-2:]))


def _doer_of_relative_clause(opener: Word, sentence: Sentence, main: Doer) -> Doer:
    described = sentence.before(opener, 1)
    if opener.lower == "who":
        return main if any(is_own_title(word, sentence) for word in described) else "other"
    is_employer = any(word.lower.removesuffix("s") in listed("organizations") for word in described)
    return "other" if is_employer or any(map(names_people, described)) else "thing"


def _names_a_group(subject: list[str]) -> bool:
    """As "my night crew" and "my team of six" do, and "my team's backlog" doesn't."""
    head = subject[: subject.index("of")] if "of" in subject else subject
    return bool(head) and head[-1] in listed("groups")


def _is_passive(verb: Word, sentence: Sentence) -> bool:
    if verb.lower.endswith("ing") or not is_inflected(verb):
        return False
    return any(word.lower in {"was", "were", "been", "am", "is", "are", "got"} for word in sentence.before(verb, 2))
