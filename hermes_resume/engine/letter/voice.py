"""A fact as whole sentences in the first person. A fragment that can't safely take "I" is left out of the letter."""

import re

from hermes_resume.engine.write.resume_form import HONOURS
from hermes_resume.language.clauses import is_action, is_adverb
from hermes_resume.language.sentences import split_sentences
from hermes_resume.language.verbs import is_past, is_plain
from hermes_resume.language.words import is_person

# These honours are also things that one does to others: "Promoted two analysts", "Named the product".
_DONE_TO_THE_CANDIDATE = re.compile(r"\S+ (?:to|as|for|from|by|twice|an? |[A-Z])")
# "Also" and "then" point to a neighbour in the pool, which the letter may not have.
_POINTING_BACK = re.compile(r"^(?:(?:Also|Then|Later|And|So),? (?=I\b|we\b))|(?<=^I )(?:also|then|later) ")
_OWN_SUBJECT = re.compile(r"(?:I|We|My|Our)\b(?![/-])")
_LATER_SUBJECT = re.compile(r"(?:,| and) (?:I|we) [a-z]")
_CARRIES_ON = re.compile(r"(?:It|Its|This|That|These|Those|They|Their|The)\b")
_BARE_CLAUSE = re.compile(r"; ([a-z-]+)(?= )")


def in_first_person(text: str, *, continues: bool) -> str | None:
    """`continues` says that another sentence comes before, which "It" or "This" can point to."""
    spoken: list[str] = []
    for sentence in split_sentences(text):
        if (whole := _whole(sentence, continues or bool(spoken))) is None:
            return None
        spoken.append(whole if whole.rstrip('"”’)').endswith((".", "!", "?")) else f"{whole.rstrip(';,:')}.")
    return " ".join(spoken) or None


def after_a_comma(sentence: str) -> str | None:
    """None if it opens with a phrase of its own, or with a word that may be a name."""
    if not _OWN_SUBJECT.match(sentence):
        return None
    return sentence if sentence[0] == "I" else sentence[0].lower() + sentence[1:]


def _whole(sentence: str, continues: bool) -> str | None:
    sentence = sentence if continues else _POINTING_BACK.sub("", sentence)
    if _OWN_SUBJECT.match(sentence) or (continues and _CARRIES_ON.match(sentence)):
        return sentence
    if subject := _missing_subject(sentence):
        joined = _BARE_CLAUSE.sub(lambda found: f", and {found[1]}" if is_past(found[1]) else found[0], sentence)
        return f"{subject} {joined[0].lower()}{joined[1:]}"
    # A result with a subject of its own: "Overdue loans fell by half."
    is_result = continues and sentence.endswith(".") and _has_own_verb(sentence)
    return sentence if is_result or _LATER_SUBJECT.search(sentence) else None


def _has_own_verb(sentence: str) -> bool:
    first, *rest = sentence.lower().split()
    return not is_past(first) and not is_action(sentence) and any(is_past(word) or is_plain(word) for word in rest)


def _missing_subject(sentence: str) -> str | None:
    first, second, third, *_ = [*sentence.split(), "", ""]
    if first[1:] != first[1:].lower() or first.endswith(":"):
        return None
    verb = first.lower().rstrip(",")
    if sentence.lower().startswith(tuple(f"{honour} " for honour in HONOURS)):
        is_clear = verb not in HONOURS or not is_past(verb) or _DONE_TO_THE_CANDIDATE.match(sentence)
        return "I was" if is_clear and is_past(verb) else None
    if is_adverb(verb):
        verb, second = second, third
    if not is_action(sentence) or second == "by":
        return None
    # "Lead engineer on the night shift" and "Registered nurse on a ward" are titles.
    is_title = is_person(second.lower()) and not second.endswith("s") and not third.endswith("s")
    return "I" if (is_past(verb) or is_plain(verb)) and not is_title else None
