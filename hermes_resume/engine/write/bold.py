from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.resume import Line
from hermes_resume.engine.vocabulary import find_term
from hermes_resume.language.verbs import is_past

MAX_BOLD_TERMS = 3
MAX_BOLD_REPEATS = 2


def with_bold(lines: Iterable[Line], requirements: Iterable[Requirement], languages: Iterable[str]) -> Iterator[Line]:
    """`lines` come most valuable first. A term is bold only in the first that have it, and a spoken language never."""
    by_label = {requirement.label: requirement for requirement in requirements}
    plain = {language.casefold() for language in languages}
    times_bold: Counter[str] = Counter()
    for line in lines:
        bold = bold_spans(line.text, (by_label[label] for label in line.answers), plain)
        times_bold.update(line.text[start:end].casefold() for start, end in bold)
        plain.update(term for term, times in times_bold.items() if times >= MAX_BOLD_REPEATS)
        yield line.model_copy(update={"bold": bold})


def bold_spans(text: str, answered: Iterable[Requirement], plain: Collection[str] = ()) -> tuple[tuple[int, int], ...]:
    """Where the line names what the posting asks for, taking the requirements in the order given.

    `plain` holds terms, in folded case, that stay as they are.
    """
    spans: list[tuple[int, int]] = []
    # A skill that needs framing isn't one to draw the eye to.
    for requirement in (requirement for requirement in answered if requirement.standing == "provable"):
        # A practice's other terms are everyday words ("presented", "taught"), which look odd in bold.
        aliases = () if requirement.kind == "practice" else requirement.terms
        for start, end in _first_of_each(text, requirement.names) or _first_of_each(text, aliases)[:1]:
            is_clear = all(end <= other_start or other_end <= start for other_start, other_end in spans)
            term = text[start:end].casefold()
            is_opening_verb = start == 0 and is_past(term)
            if is_clear and not is_opening_verb and term not in plain:
                spans.append((start, end))
    return tuple(sorted(spans[:MAX_BOLD_TERMS]))


def _first_of_each(text: str, terms: Iterable[str]) -> list[tuple[int, int]]:
    return [span for term in terms for span in find_term(text, term)[:1]]
