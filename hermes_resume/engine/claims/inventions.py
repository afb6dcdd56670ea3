"""What a line surely didn't get from its facts: a barred skill, a number, a tool, a credential or a name."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations

from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.values.wording import ClaimFault
from hermes_resume.engine.vocabulary import find_term, find_terms
from hermes_resume.language.numbers import Number, find_numbers
from hermes_resume.language.stems import stem, stems
from hermes_resume.language.words import letter_runs, words_of
from pool.schema.inputs import Inputs
from pool.schema.policy import Term

# Between units of time, and from a share to a percentage. What follows by one of these is for a person to check.
_CONVERSIONS = (1, 7, 12, 24, 52, 60, 100)
_MOST_NUMBERS = 12
_ROUNDING, _LOOSE_ROUNDING = 0.012, 0.25
_ABOUT = re.compile(r"(?:about|around|roughly|nearly|almost|under|less than|approximately|~) ?\W?$", re.IGNORECASE)
_AT_LEAST = re.compile(r"(?:over|more than|at least) \W?$", re.IGNORECASE)
_RATIOS = {"halved", "doubled", "tripled", "quadrupled"}
_CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z](?:[a-z]{2,}|[A-Z]{2,})\b")
_CREDENTIAL = re.compile(r"\b(?:certifi|licen[cs]|accredit|charter|patent|endorsement)\w*", re.IGNORECASE)


def barred_skills(claim: str, inputs: Inputs) -> Iterator[ClaimFault]:
    spellings = Naming(inputs.policy.terms).spellings
    for name in (name for skill in inputs.profile.skills.never_claim for name in spellings(skill)):
        for start, end in find_term(claim, name)[:1]:
            words = claim[start:end]
            yield ClaimFault(kind="never_claim", words=words, detail=f"The profile says never to claim “{words}”.")


def invented_numbers(claim: str, given: str) -> Iterator[ClaimFault]:
    known = list(dict.fromkeys(number.value for number in find_numbers(given)))
    derived = [*known, *_derived(known[:_MOST_NUMBERS])]
    counted = {_word_after(given, number.end) for number in find_numbers(given) if number.is_counted}
    for number in find_numbers(claim):
        words = claim[number.start : number.end]
        if number.value in known or (not number.is_counted and words.casefold() not in _RATIOS):
            continue
        # "One" and "two" are often counted from the facts' "a" and "and", unless the facts count that thing too.
        if number.is_counted and number.value <= 2 and _word_after(claim, number.end) not in counted:
            continue
        if not _is_hedged(number, claim, known) and not any(_rounds_to(value, number) for value in derived):
            yield ClaimFault(kind="number", words=words, detail=f"The facts don't give “{words}”.")


def _word_after(text: str, position: int) -> frozenset[str]:
    return frozenset(map(stem, words_of(text[position : position + 30])[:1]))


def _is_hedged(number: Number, claim: str, known: Sequence[float]) -> bool:
    """ "Over 40" and "about 50" may both stand for 46, and "over 50" may not."""
    before, after = claim[: number.start], claim[number.end :]
    near = [value for value in known if abs(number.value - value) <= _LOOSE_ROUNDING * value]
    if _AT_LEAST.search(before) or after.lstrip("%").startswith("+"):
        return any(value >= number.value for value in near)
    return bool(near and _ABOUT.search(before))


def _derived(known: Sequence[float]) -> Iterator[float]:
    yield sum(known)
    for value in known:
        yield from (result for factor in _CONVERSIONS for result in (value * factor, value / factor))
    for one, other in permutations(known, 2):
        yield from (one + other, one - other, one * other)
        if other:
            yield from (one / other, 100 * one / other, 100 * abs(one - other) / other)


def _rounds_to(value: float, claimed: Number) -> bool:
    if not claimed.is_counted:
        return abs(value - claimed.value) <= 0.1 * claimed.value
    if claimed.value != round(claimed.value):
        return round(value, len(str(claimed.value).partition(".")[2])) == claimed.value
    return abs(value - claimed.value) <= _ROUNDING * claimed.value or (
        claimed.value >= 10 and round(value) == claimed.value
    )


def invented_names(claim: str, given: str, terms: Sequence[Term]) -> Iterator[ClaimFault]:
    naming, known = Naming(terms), stems(given)
    shown = naming.shown_by(given) | {naming.key(term.name) for term in terms if _names_any(given, term)}
    spans = find_terms(claim)
    new = [claim[s.start : s.end] for s in spans if s.kind != "practice" and naming.key(s.name) not in shown]
    capitalised = list(_CAPITALISED.finditer(claim))
    # In a line with a capital on every word, one marks no name.
    if 2 * len(capitalised) < len(claim.split()):
        new += [word[0] for word in capitalised if not any(span.start <= word.start() < span.end for span in spans)]
    new = [name for name in new if naming.key(name) not in shown and not _is_spelled_in(name, given, known)]
    if not _CREDENTIAL.search(given):
        new += _CREDENTIAL.findall(claim)
    for name in new:
        yield ClaimFault(kind="name", words=name, detail=f"The facts don't name “{name}”.")


def _names_any(text: str, term: Term) -> bool:
    return any(find_term(text, spelling) for spelling in (term.name, *term.aliases))


def _is_spelled_in(name: str, given: str, known: frozenset[str]) -> bool:
    """In the facts' own words, as their initials, or with the initial of one of their acronyms."""
    if stems(name) <= known:
        return True
    words = letter_runs(given)
    if name.isupper():
        return name.casefold() in "".join(word[0] for word in words if word not in {"of", "and", "for"}).casefold()
    return any(word.isupper() and len(word) > 1 and name[0] in word for word in words)
