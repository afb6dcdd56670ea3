"""A fact as a whole sentence in the first person, with its own words in their own order."""

import re
from collections.abc import Collection
from itertools import takewhile
from typing import NamedTuple

from hermes_resume.engine.vocabulary import find_terms
from hermes_resume.engine.write.resume_form import HONOURS
from hermes_resume.language.clauses import has_other_doer, is_action, is_adverb
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.verbs import AUXILIARIES, is_countable, is_past, is_plain, parts_of_speech
from hermes_resume.language.words import FUNCTION_WORDS, WORD, is_person

# These honours are also things that one does to others: "Promoted two analysts", "Named the product".
_DONE_TO_THE_CANDIDATE = re.compile(r"\S+ (?:to|as|for|from|by|twice|an? |[A-Z])")
# "Also" and "then" point to a neighbour in the pool, which the letter may not have.
_POINTING_BACK = re.compile(r"^(?:(?:Also|Then|Later|And|So),? (?=I\b|we\b))|(?<=^I )(?:also|then|later) ")
_OWN_SUBJECT = re.compile(r"(?:I|We|My|Our)\b(?![/-])")
_LATER_SUBJECT = re.compile(r"(?:,| and) (?:I|we) [a-z]")
_CARRIES_ON = re.compile(r"(?:It|Its|This|That|These|Those|They|Their|The)\b")
_BARE_CLAUSE = re.compile(r"; ([a-z-]+)(?= )")
_LATER_DEED = re.compile(r"[,;] ([a-z-]+)(?= (?!by |in ))")
_AFTER_A_COMMA = re.compile(r", (?P<subject>(?:[a-z-]+ ){1,4}?)(?P<verb>[a-z]+) (?=(?:from |by |to )?[$€£]?\d)")
# What follows "I was": "Responsible for", "In charge of", "Mentored by".
_STATE = re.compile(r"[A-Z][a-z]+[ai]ble (?:for|to) |(?:In|On) [a-z]+ (?:of|for) |[A-Z][a-z]+ed by ")
_IN_A_YEAR = re.compile(r"\bin \d{4}\b")
_LABELLED = re.compile(r"([\w ]{2,30}): (.+)")


class Spoken(NamedTuple):
    claim: str
    # What makes a sentence of a claim that has no verb for "I", such as "my work included".
    lead_in: str = ""


def in_first_person(
    text: str, *, continues: bool = False, ongoing: bool = True, names: Collection[str] = ()
) -> Spoken | None:
    """`continues` says that a sentence comes before, which "It" can point to. `names` keep their capital."""
    first, *rest = split_sentences(text) or [""]
    if not first or (spoken := _opening(first, continues, ongoing, names)) is None:
        return None
    claim = spoken.claim
    for sentence in rest:
        more = _opening(sentence, True, ongoing, names)
        is_whole = more and not more.lead_in
        claim = f"{_stopped(claim)} {more.claim}" if more and is_whole else _with_aside(claim, sentence)
    return spoken._replace(claim=_stopped(_AFTER_A_COMMA.sub(_unspliced, claim)))


def of_studies(text: str) -> Spoken | None:
    """ "Senior thesis: Tides" as "My senior thesis was Tides". Other lines under a degree make no sentence."""
    first, *rest = split_sentences(text) or [""]
    if not (found := _LABELLED.fullmatch(first)):
        return None
    label, claim = in_lower_case(found[1]), found[2]
    for sentence in rest:
        claim = _with_aside(claim, sentence)
    if found[2].count(",") > 1:
        return Spoken(_stopped(f"{label}: {claim}"), "my studies included")
    return Spoken(_stopped(f"My {label} was {claim}"))


def after_a_comma(sentence: str) -> str | None:
    """None if it opens with a phrase of its own, or with a word that may be a name."""
    if not _OWN_SUBJECT.match(sentence):
        return None
    return sentence if sentence[0] == "I" else sentence[0].lower() + sentence[1:]


def in_lower_case(phrase: str, names: Collection[str] = ()) -> str:
    """For the middle of a sentence. It keeps its capital unless it opens with a dictionary word that names nothing."""
    first, second, *_ = [*WORD.findall(phrase), "", ""]
    is_named = any(name.split()[0] == first and name in phrase for name in names) or any(
        span.start == 0 and span.kind != "practice" for span in find_terms(phrase)
    )
    is_word = first.lower() in FUNCTION_WORDS or parts_of_speech(first)
    is_common = is_word and first[1:] == first[1:].lower() and not is_named
    opens_a_name = second.istitle() and phrase.startswith(f"{first} {second}") and not _is_modifier(first)
    return phrase[0].lower() + phrase[1:] if is_common and not opens_a_name else phrase


def _lacks_an_article(phrase: str) -> bool:
    """As "booking tool" does: a singular, countable noun with no "a", "the" or figure before it."""
    words = re.split(r"[,;:(.]", phrase)[0].split()
    head = list(takewhile(lambda word: word.lower() not in FUNCTION_WORDS, words))
    if not head or head[0][0].isdigit() or not head[-1].islower() or words[len(head) :][:1] == ["and"]:
        return False
    return is_countable(head[-1])


def _is_modifier(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS or is_past(word.lower()) or "ADJ" in parts_of_speech(word)


def _unspliced(found: re.Match[str]) -> str:
    """In "Moved the racks, picks per hour rose from 90 to 120", the result is a clause of its own."""
    first, *rest = found["subject"].split()
    is_a_subject = first not in FUNCTION_WORDS and not (is_adverb(first) or is_past(first) or first.endswith("ing"))
    # "Used by 40 teams" only describes, where "fell by 40%" measures.
    is_measured = not re.match(r"(?:by|to) [\d,.]+ ", found.string[found.end() :])
    is_a_clause = is_a_subject and is_past(found["verb"]) and is_measured and not {"and", "that", "who"} & set(rest)
    return f";{found[0][1:]}" if is_a_clause else found[0]


def _as_a_series(things: str) -> str:
    """A resume leaves out the "and" of "fire drills, accident reports", which a sentence needs."""
    before, comma, last = things.removesuffix(".").rpartition(", ")
    words = things.lower().removesuffix(".").replace(",", "").split()
    is_a_bare_list = FUNCTION_WORDS.isdisjoint(words) and all(word.isalpha() and not is_past(word) for word in words)
    return f"{before} and {last}" if comma and is_a_bare_list and last.islower() and last.endswith("s") else things


def _stopped(text: str) -> str:
    return text if text.rstrip('"”’').endswith((".", "!", "?")) else f"{text.rstrip(';,:')}."


def _with_aside(claim: str, fragment: str) -> str:
    return f"{claim.removesuffix('.')} ({fragment.removesuffix('.')})"


def _opening(sentence: str, continues: bool, ongoing: bool, names: Collection[str]) -> Spoken | None:
    sentence = sentence if continues else _POINTING_BACK.sub("", sentence)
    if _OWN_SUBJECT.match(sentence) or (continues and _CARRIES_ON.match(sentence)):
        return Spoken(sentence)
    be, lowered = "am" if ongoing else "was", sentence[0].lower() + sentence[1:]
    verb = lowered.split()[0].rstrip(",")
    if _is_an_honour(sentence):
        return Spoken(f"I was {lowered}")
    if _STATE.match(sentence):
        return Spoken(f"I {'was' if is_past(verb) else be} {lowered}")
    if _is_a_title(sentence):
        title, be = in_lower_case(sentence, names), "was" if _IN_A_YEAR.search(sentence) else be
        return Spoken(f"I {be} {_article(title)} {title}")
    if _is_a_deed(sentence):
        joined = _BARE_CLAUSE.sub(lambda found: f"; I {found[1]}" if _acts(found) else found[0], lowered)
        is_habit = not is_past(verb) and not is_adverb(verb)
        return Spoken(joined, "my job was to") if is_habit and not ongoing else Spoken(f"I {joined}")
    # A result with a subject of its own: "Overdue loans fell by half."
    if (continues and sentence.endswith(".") and _has_own_verb(sentence)) or _LATER_SUBJECT.search(sentence):
        return Spoken(sentence)
    if not _is_a_thing(sentence):
        return None
    things = _LATER_DEED.sub(lambda found: f", and I {found[1]}" if _acts(found) else found[0], sentence, count=1)
    things, lead_in = in_lower_case(_as_a_series(things), names), "my work includes" if ongoing else "my work included"
    # A compound such as "Cloud-hosted" describes something that was made, where a bare noun may be a duty.
    is_one_thing = "-" in verb and _lacks_an_article(things)
    return Spoken(things, f"{lead_in} {_article(things)}" if is_one_thing else lead_in)


def _article(phrase: str) -> str:
    return "an" if phrase[0].lower() in "aeio" else "a"


def _acts(clause: re.Match[str]) -> bool:
    """The word after the comma or the semicolon is a past verb with an object."""
    return is_past(clause[1]) and clause.string[clause.end() :].split()[0] not in {"by", "in"}


def _has_own_verb(sentence: str) -> bool:
    first, *rest = sentence.lower().split()
    return not is_past(first) and not is_action(sentence) and any(is_past(word) or is_plain(word) for word in rest)


def _is_an_honour(sentence: str) -> bool:
    verb = sentence.lower().split()[0]
    is_clear = verb not in HONOURS or _DONE_TO_THE_CANDIDATE.match(sentence) is not None
    return sentence.lower().startswith(tuple(f"{honour} " for honour in HONOURS)) and is_past(verb) and is_clear


def _is_a_title(sentence: str) -> bool:
    """ "Lead engineer on the night shift" and "Mentor to 4 trainees", but not "Trained staff on the till"."""
    words = sentence.lower().split()
    end = next((place for place, word in enumerate(words) if word in FUNCTION_WORDS or not word.isalpha()), 0)
    # "Chess Club coach (finalists twice)" is all title, unless it opens with a verb.
    is_whole = end == 3 and words[end].startswith("(") and not is_plain(words[0])
    if not is_whole and not (0 < end <= 2 and words[end] in {"on", "for", "to", "in", "at", "of"}):
        return False
    return is_person(words[end - 1]) and not words[end - 1].endswith("s") and not is_past(words[0])


def _is_a_deed(sentence: str) -> bool:
    first, second, third, *_ = [*sentence.split(), "", ""]
    if first[1:] != first[1:].lower() or first.endswith(":"):
        return False
    verb = first.lower().rstrip(",")
    if is_adverb(verb):
        verb, second, third = second, third, ""
    if not is_action(sentence) or second == "by":
        return False
    prefix = verb.rpartition("-")[0]
    if len(prefix) > len("re") and "NOUN" in parts_of_speech(prefix):
        # "Cross-trained 12 clerks" is a deed, and "Cloud-hosted booking tool" a thing.
        return second.isdigit() or second in FUNCTION_WORDS
    if is_past(verb):
        # "Registered nurse on a ward" is a title, and "Trained staff on the till" a deed.
        return not (is_person(second.lower()) and _lacks_an_article(second.lower()) and not third.endswith("s"))
    # Most plain verbs are nouns too. In "Stock counts, got losses down", the deed comes later and in another tense.
    is_a_term = any(span.start == 0 and span.end > len(first) + 1 for span in find_terms(sentence))
    is_a_noun = any(map(_acts, _LATER_DEED.finditer(sentence))) or (is_a_term and second.endswith("s"))
    return is_plain(verb) and not is_a_noun


def _is_a_thing(sentence: str) -> bool:
    """It opens with a noun phrase that is the subject of no verb."""
    head = re.split(r"[,;(]", sentence)[0]
    first, *rest = head.lower().split() or [""]
    has_verb = any(word in AUXILIARIES or is_past(word) for word in (first, *rest) if "-" not in word)
    opens_otherwise = _CARRIES_ON.match(sentence) or first in FUNCTION_WORDS - {"a", "an"} or ":" in head
    return not (has_verb or opens_otherwise or has_other_doer(sentence))
