"""What a sentence's shape shows: who does its verb, and whether it needs an earlier sentence."""

import re
from itertools import dropwhile, takewhile

from hermes_resume.language.verbs import AUXILIARIES, is_past, is_present
from hermes_resume.language.words import FUNCTION_WORDS, is_person, tokens

_SPEAKER = {"i", "we", "i've", "we've"}
_ADVERBS = {"also", "then", "later", "now", "first", "next", "often", "still", "always", "twice", "again"}
_POINTERS = {"it", "its", "them", "this", "these", "him", "there"}
_OPENING_POINTERS = {"it", "its", "this", "that", "these", "those", "they", "their", "he", "she", "his", "her", "such"}
_CLAUSE_OPENERS = {"that", "which", "who", "where", "when", "while", "until", "once", "so", "because", "if", "whether"}
_CLAUSE_OPENERS |= {"how", "what", "why", "before", "after", "since", "as", "by", "without", "then", "but"}
# "After the merger, I retrained both teams", "Billing: rebuilt the invoices".
_LEAD_IN = re.compile(r"[^,;:]{2,80}?(?:[,:] | (?=(?:I|we) ))")
# "Made it easier to book" and "this year" point at nothing.
_EMPTY_POINTER = re.compile(
    r"(?<=\w )it (?=\w+ (?:to|for) )(?!\w+ed |up |out |back |over )|\bthis (?=year|month|quarter|term|role|job)", re.I
)


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and len(word) > 4 and not is_present(word))


def is_action(sentence: str) -> bool:
    """The speaker does something: "Rewired 12 panels", "In May I also taught welding"."""
    lead_in = _LEAD_IN.match(sentence)
    return _acts(_lowered(sentence)) or (lead_in is not None and _acts(_lowered(sentence[lead_in.end() :])))


def has_other_doer(sentence: str) -> bool:
    """Opens like "The lead engineer designed" or "Support staff handled"."""
    said = _lowered(sentence)[:6]
    if not said or is_past(said[0]) or _SPEAKER.intersection(said):
        return False
    return any(
        is_person(word) and is_past(verb) and after not in {"by", "in", "on", "at", "to", "for", "with"}
        for word, verb, after in zip(said[:4], said[1:], [*said[2:], ""], strict=False)
    )


def leans_on_neighbour(sentence: str) -> bool:
    """It opens with a pronoun, or its first clause holds one with nothing before it to stand for."""
    said = [word.lower() for word in tokens(_EMPTY_POINTER.sub("", sentence)) if word not in {"IT", "ITS"}]
    said = said[1:] if _SPEAKER.intersection(said[:1]) else said
    if _OPENING_POINTERS.intersection(said[:1]) or said[1:3] == ["the", "same"]:
        return True
    for position, word in enumerate(said):
        if word in _POINTERS:
            return not _stands_for_object(said[:position], word)
        joins_two_verbs = word == "and" and position <= 2 and said[position + 2 : position + 3] == ["it"]
        opens_clause = word in _CLAUSE_OPENERS and said[position : position + 2] != ["how", "to"]
        if (opens_clause or word in {"and", ",", ";", ":", "("}) and not joins_two_verbs:
            return False
    return False


def _stands_for_object(before: list[str], pointer: str) -> bool:
    """As in "Rewrote the parser to make it faster", but not "Trained the clerk to refresh it"."""
    if len(before) < 3 or pointer in {"this", "these"}:
        return False
    if pointer == "its" or before[-1].endswith("ing"):
        return True
    return "to" in before[-3:-1] and (pointer == "them" or not any(map(is_person, before)))


def _acts(said: list[str]) -> bool:
    said = list(dropwhile(is_adverb, said))
    has_speaker = bool(_SPEAKER.intersection(said[:1]))
    said = list(dropwhile(lambda word: word in _SPEAKER or word == "have" or is_adverb(word), said))
    if len(said) < 2 or said[0] in FUNCTION_WORDS or said[0] in AUXILIARIES:
        return False
    verb, after, *rest = said
    if has_speaker:
        return is_past(verb) or is_present(verb)
    # In "Automated tests were QA's job" and "Waste fell by half", the first word only looks like the verb.
    first_clause = takewhile(lambda word: word.isalpha() and word not in FUNCTION_WORDS, [after, *rest])
    if AUXILIARIES.intersection(first_clause):
        return False
    has_own_verb = is_past(after) and (not rest or rest[0] in FUNCTION_WORDS or rest[0][0].isdigit())
    # Most plain verbs are nouns too, as in "Winter menu" and "Head of sales".
    return is_past(verb) or (is_present(verb) and len(rest) > 1 and after not in {"of", ":"} and not has_own_verb)


def _lowered(text: str) -> list[str]:
    return [word.lower() for word in tokens(text)]
