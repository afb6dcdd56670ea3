from collections.abc import Iterable

from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.vocabulary import find_term

MAX_BOLD_TERMS = 3


def bold_spans(text: str, answered: Iterable[Requirement]) -> tuple[tuple[int, int], ...]:
    """Where the line names what the posting asks for, taking the requirements in the order given."""
    spans: list[tuple[int, int]] = []
    # A skill that needs framing isn't one to draw the eye to.
    for name in (name for requirement in answered if requirement.standing == "provable" for name in requirement.names):
        for start, end in find_term(text, name)[:1]:
            if all(end <= other_start or other_end <= start for other_start, other_end in spans):
                spans.append((start, end))
    return tuple(sorted(spans[:MAX_BOLD_TERMS]))
