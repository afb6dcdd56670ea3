from collections.abc import Iterable

from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.vocabulary import find_term

MAX_BOLD_TERMS = 3


def bold_spans(text: str, answered: Iterable[Requirement]) -> tuple[tuple[int, int], ...]:
    """Where the line names what the posting asks for, taking the requirements in the order given."""
    spans: list[tuple[int, int]] = []
    # A skill that needs framing isn't one to draw the eye to.
    for requirement in (requirement for requirement in answered if requirement.standing == "provable"):
        for start, end in _first_of_each(text, requirement.names) or _first_of_each(text, requirement.terms)[:1]:
            if all(end <= other_start or other_end <= start for other_start, other_end in spans):
                spans.append((start, end))
    return tuple(sorted(spans[:MAX_BOLD_TERMS]))


def _first_of_each(text: str, terms: Iterable[str]) -> list[tuple[int, int]]:
    return [span for term in terms for span in find_term(text, term)[:1]]
