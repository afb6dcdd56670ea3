"""One bullet from a fact and the facts that make no sense without it."""

from collections.abc import Sequence

from hermes_resume.engine.write.resume_form import resume_form
from hermes_resume.engine.write.verbs import is_past
from hermes_resume.engine.write.words import FUNCTION_WORDS, stems
from pool.schema.evidence import Fact


def write_line(facts: Sequence[Fact]) -> str:
    first, *followers = facts
    text = first.wording or resume_form(first.text)
    for fact in followers:
        sentence = fact.wording or resume_form(fact.text)
        # A reviewer who rewords a joined line gives the whole line's wording to its first fact.
        if not (first.wording and _says(first.wording, sentence)):
            text = _joined(text, sentence)
    return text


def _says(wording: str, sentence: str) -> bool:
    words = stems(sentence)
    return 2 * len(words & stems(wording)) >= len(words)


def _joined(text: str, sentence: str) -> str:
    word = sentence.partition(" ")[0].rstrip(",")
    is_common_word = word.istitle() and word != "I" and (word.lower() in FUNCTION_WORDS or is_past(word.lower()))
    # A second semicolon makes a run-on.
    if is_common_word and ";" not in text + sentence and not text.endswith(("!", "?")):
        return f"{text}; {sentence[0].lower()}{sentence[1:]}"
    return f"{text} {sentence}" if text.endswith((".", "!", "?")) else f"{text}. {sentence}"
