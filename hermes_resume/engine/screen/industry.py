"""Employers in an industry that the candidate has ruled out, by its name or its meaning."""

import re

from hermes_resume.engine.posting.statements import statements
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.screen.rules import Case, reason, to_check
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.vocabulary import find_term
from hermes_resume.language.likeness import MEANING

_SELF_DESCRIPTION = re.compile(r"(?:\bis|\bare|'re) (?:an?|the|one of)\b|\b(?:leading|leader in|speciali[sz]\w+ in)")
_OF_THE_JOB = re.compile(r"\b(?:you|candidate|role|position)\b")
# From here on, a description is of others: "a bank whose clients include casinos".
_OF_OTHERS = re.compile(r"\b(?:for|clients|customers|serv(?:e|es|ing)|help\w*|such as|including|not|never|anti)\b")
# From here on, it says what the employer does, which may be for an industry or against it.
_WHAT_IT_DOES = re.compile(r"\b(?:that|which|whose|who|with|to|(?:company|charity|firm|organi[sz]ation) \w+ing)\b")
# The likeness from which a description is the industry in other words, and from which it may be.
_SURE, _POSSIBLE = 0.65, 0.43
_MOST_DESCRIPTIONS = 6


def excluded_industry(case: Case) -> Reason | None:
    """Only the employer's name and what it calls itself count: a customer or a perk is not its industry."""
    if not case.profile.excluded_industries:
        return None
    sentences = posting_text(case.posting.job_description).sentences
    introduction = [sentence for sentence in sentences if sentence.section in ("opening", "about", "role")]
    descriptions = [
        found
        for found in statements(_SELF_DESCRIPTION, introduction)
        if found.stance != "denied" and not _OF_THE_JOB.search(found.before)
    ]
    doubt = None
    for industry in case.profile.excluded_industries:
        detail = f"The employer is in an industry that the candidate has ruled out: {industry}."
        if find_term(case.reading.company, industry):
            return reason("excluded_industry", case.reading.company, detail, industry)
        for found in descriptions[:_MOST_DESCRIPTIONS]:
            whole = _OF_OTHERS.split(found.after)[0]
            alike = _likeness(_WHAT_IT_DOES.split(whole)[0], industry, case)
            if alike >= _SURE and found.stance != "unclear":
                return reason("excluded_industry", found.quote, detail, industry)
            if max(alike, _likeness(whole, industry, case)) >= _POSSIBLE:
                doubt = doubt or to_check(reason("excluded_industry", found.quote, detail, industry))
    return doubt


def _likeness(words: str, industry: str, case: Case) -> float:
    if find_term(words, industry):
        return 1
    return case.likeness.between(words.strip(" .,"), industry) if case.likeness.name == MEANING else 0
