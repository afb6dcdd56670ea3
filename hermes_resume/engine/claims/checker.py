"""Rules pass only what says the same in the same words, and refuse only what they are sure of."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from hermes_resume.engine.claims.inventions import barred_skills, invented_names, invented_numbers
from hermes_resume.engine.values.wording import ClaimFault, ClaimVerdict
from hermes_resume.engine.vocabulary import find_terms
from hermes_resume.engine.write.joining import write_line
from hermes_resume.engine.write.resume_form import resume_form
from hermes_resume.language.numbers import find_numbers
from hermes_resume.language.words import tokens
from pool.schema.inputs import Inputs, PlacedFact
from pool.schema.policy import Term

MAX_CLAIM_LENGTH = 1000
MAX_EVIDENCE_LENGTH = 20_000
# Nothing is claimed by adding or dropping one of these.
_WEIGHTLESS = frozenset({"i", "a", "an", "the", "also", "was", "am", "have", ",", ".", ";", ":", "-", "(", ")"})
_SAME = {"&": "and", "percent": "%"}


class Check(NamedTuple):
    verdict: ClaimVerdict
    # Why it is refused, or what differs.
    faults: tuple[ClaimFault, ...] = ()


def check_claim(claim: str, evidence: Sequence[str], context: Sequence[str] = (), terms: Sequence[Term] = ()) -> Check:
    """`context` may give names and nothing else, as the titles of the facts' roles do."""
    claim, *evidence = (unicodedata.normalize("NFKC", text) for text in (claim, *evidence))
    if claim in evidence:
        return Check("supported")
    if len(claim) > MAX_CLAIM_LENGTH or sum(map(len, evidence)) > MAX_EVIDENCE_LENGTH:
        return Check("refused", (_fault("length", claim[:40], "The line that starts {} or its facts are too long."),))
    said = _words(claim)
    forms = [*evidence, *map(resume_form, evidence)]
    if said and said in [*map(_words, forms), _words(" ".join(evidence))]:
        return Check("supported")
    given = " ".join(evidence)
    if invented := (*invented_numbers(claim, given), *invented_names(claim, " ".join([given, *context]), terms)):
        return Check("refused", tuple(dict.fromkeys(invented)))
    return Check("check", _differences(claim, given))


def check_line(text: str, facts: Sequence[PlacedFact], inputs: Inputs) -> Check:
    """As `check_claim`, for stored facts, whose roles and the profile's `never_claim` count too."""
    if barred := tuple(barred_skills(text, inputs)):
        return Check("refused", barred)
    own = [placed.fact.model_copy(update={"wording": ""}) for placed in facts]
    if own and _words(text) == _words(write_line(own)):
        return Check("supported")
    context = [name for entry, role, _ in facts for name in (entry.label, role.title)]
    return check_claim(text, [fact.text for fact in own], context, inputs.policy.terms)


def _words(text: str) -> list[str]:
    """In order, with each number and each tool in one spelling."""
    spans = [(number.start, number.end, f"{number.value:f}") for number in find_numbers(text) if number.is_counted]
    spans += [(span.start, span.end, span.name) for span in find_terms(text) if span.kind == "tool"]
    words, reached = [], 0
    for start, end, name in sorted(spans):
        if start >= reached:
            words += [*tokens(text[reached:start].casefold()), name]
            reached = end
    words += tokens(text[reached:].casefold())
    return [_SAME.get(word, word) for word in words if word not in _WEIGHTLESS]


def _differences(claim: str, given: str) -> tuple[ClaimFault, ...]:
    new, old = ({word.casefold(): word for word in tokens(text) if word[0].isalnum()} for text in (claim, given))
    added = " ".join(word for key, word in new.items() if key not in old and key not in _WEIGHTLESS)
    dropped = " ".join(word for key, word in old.items() if key not in new and key not in _WEIGHTLESS)
    faults = [_fault("added", added, "It adds {}.")] if added else []
    faults += [_fault("dropped", dropped, "It drops {}.")] if dropped else []
    return tuple(faults) or (ClaimFault(kind="reordered", words="", detail="It puts the words another way."),)


def _fault(kind: str, words: str, detail: str) -> ClaimFault:
    return ClaimFault(kind=kind, words=words, detail=detail.replace("{}", f"“{words}”"))
