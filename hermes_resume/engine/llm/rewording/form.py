"""Whether a model's text is fit to print, apart from whether it is true."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.write.resume_form import is_first_person, resume_form
from hermes_resume.language.clauses import leans_on_neighbour
from hermes_resume.language.stems import TOPICLESS_WORDS, find_phrase
from hermes_resume.language.verbs import is_past
from hermes_resume.language.words import tokens
from pool.schema.base import MAX_TEXT_LENGTH, one_line

MIN_SUMMARY_LENGTH = 25
# About two printed lines.
MAX_SUMMARY_LENGTH = 260
_MAX_GROWTH, _MAX_EXTRA_LENGTH = 1.3, 40
_MIN_SHARE_KEPT = 0.4

_LIST_MARKER = re.compile(r"^[-*•–—] ")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,2}|__|`)(?=\S)([^*`]{1,200}?)(?<=\S)\1(?![\w*])")
_MARKUP = re.compile(r"</?[A-Za-z][^<>]{0,200}>|&#?\w{2,8};|https?://\S+|\\[a-z]+|[*`{}\[\]|]|^#+ |\.\.\.|…")
_PERSON = re.compile(r"\b(?:I(?=['’ ,])|[Mm]y|me|[Ww]e|[Oo]ur|[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Tt]he candidate)\b")


def tidied(text: str, own: str) -> str:
    """Without the decoration that models add, and in resume form. What the candidate typed is no decoration."""
    visible = (c for c in text[:MAX_TEXT_LENGTH] if unicodedata.category(c) != "Cf" or c in own)
    plain = _LIST_MARKER.sub("", one_line("".join(visible)))
    return resume_form(_EMPHASIS.sub(lambda found: found[0] if found[0] in own else found[2], plain))


def line_faults(text: str, own: str) -> Iterator[ClaimFault]:
    if len(text) > max(_MAX_GROWTH * len(own), len(own) + _MAX_EXTRA_LENGTH):
        yield ClaimFault(kind="too_long", words="", detail="It is much longer than the fact.")
    elif len(text) < _MIN_SHARE_KEPT * len(own):
        yield ClaimFault(kind="too_short", words="", detail="It leaves out most of the fact.")
    elif leans_on_neighbour(text) and not leans_on_neighbour(own):
        yield ClaimFault(kind="dangling", words="", detail="It makes no sense without another sentence.")
    if verb := _new_tense(text, own):
        yield ClaimFault(kind="tense", words=verb, detail=f"The fact is in the past, and “{verb}” is not.")
    yield from _plain_text_faults(text, own)


def _new_tense(text: str, own: str) -> str:
    """The opening word, if it stands where the fact has a past verb and can only be a verb of another tense."""
    opening, own_words = text.partition(" ")[0].rstrip(","), [word for word in tokens(own.lower()) if word[0].isalnum()]
    word = opening.lower()
    may_open = is_past(word) or word in TOPICLESS_WORDS or word in own_words or word.endswith("ly")
    return opening if own_words and is_past(own_words[0]) and word.isalpha() and not may_open else ""


def summary_faults(text: str, evidence: str) -> Iterator[ClaimFault]:
    if not evidence:
        yield ClaimFault(kind="uncited", words="", detail="It cites no fact.")
    if len(text) > MAX_SUMMARY_LENGTH:
        yield ClaimFault(kind="too_long", words="", detail="It is longer than two lines.")
    if len(text) < MIN_SUMMARY_LENGTH:
        yield ClaimFault(kind="too_short", words=text, detail="It is too short to be a summary.")
    yield from _plain_text_faults(text, evidence)


def _plain_text_faults(text: str, own: str) -> Iterator[ClaimFault]:
    symbols = (letter for letter in text if unicodedata.category(letter) in {"So", "Co", "Cn"})
    if markup := next((found for found in (*_MARKUP.findall(text), *symbols) if found not in own), None):
        yield ClaimFault(kind="markup", words=markup, detail=f"“{markup}” is not plain resume text.")
    known = {word.lower() for word in _PERSON.findall(own)}
    people = (word for word in _PERSON.findall(text) if word != "I" or is_first_person(text))
    if person := next((word for word in people if word.lower() not in known), None):
        yield ClaimFault(kind="pronoun", words=person, detail=f"A resume doesn't say “{person}”.")


def phrase_faults(text: str, own: str, avoided: Sequence[str], names: Sequence[str]) -> Iterator[ClaimFault]:
    """Avoided phrases that the model added. Those inside `names`, or in the candidate's `own` text, don't count."""
    for name in names:
        text, own = text.replace(name, " "), own.replace(name, " ")
    for phrase in avoided:
        if len(found := find_phrase(phrase, text)) > len(find_phrase(phrase, own)):
            yield ClaimFault(kind="avoided_phrase", words=found[0], detail=f"A lesson says never to write “{phrase}”.")
