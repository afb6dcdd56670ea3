"""One bullet from a fact and the facts that make no sense without it."""

from collections.abc import Sequence
from functools import reduce

from hermes_resume.engine.write.resume_form import resume_form
from hermes_resume.language.stems import TOPICLESS_WORDS, stems
from hermes_resume.language.verbs import is_past
from pool.schema.evidence import Fact


def write_line(facts: Sequence[Fact]) -> str:
    return reduce(_joined, map(_sentence, spoken_facts(facts)))


def spoken_facts(facts: Sequence[Fact]) -> list[Fact]:
    """The facts to print. A reworded joined line is stored on its first fact, so those that it covers are left out."""
    first, *followers = facts
    return [first, *(fact for fact in followers if not (first.wording and _speaks_for(first, fact)))]


def _sentence(fact: Fact) -> str:
    return fact.wording or resume_form(fact.text)


def _speaks_for(first: Fact, follower: Fact) -> bool:
    # Words that both facts have are no sign that the wording took in the second.
    words = stems(_sentence(follower))
    words = words - stems(first.text) or words
    return 2 * len(words & stems(first.wording)) >= len(words)


def _joined(text: str, sentence: str) -> str:
    word = sentence.partition(" ")[0].rstrip(",")
    is_common_word = word.istitle() and word != "I" and (word.lower() in TOPICLESS_WORDS or is_past(word.lower()))
    # A second semicolon makes a run-on.
    if is_common_word and ";" not in text + sentence and not text.endswith(("!", "?")):
        return f"{text}; {sentence[0].lower()}{sentence[1:]}"
    return f"{text} {sentence}" if text.endswith((".", "!", "?")) else f"{text}. {sentence}"
