"""Jobs that are a different job: another role, or another level."""

import re

from hermes_resume.engine.posting.level import LADDER, title_level
from hermes_resume.engine.screen.evidence import share_shown
from hermes_resume.engine.screen.rules import Case, listed, reason, to_check
from hermes_resume.engine.values.chronology import years_of_experience
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.vocabulary.titles import (
    names_an_occupation,
    title_matches,
    title_ranks,
    titles_are_close,
    titles_overlap,
)
from hermes_resume.language.likeness import SHARED_WORDS

# A title is a neighbour of a wanted role from the first likeness on, and may be one from the second, or from the
# third if they share a word.
_NEIGHBOUR, _MAY_BE_NEIGHBOUR, _SHARING_NEIGHBOUR = 0.74, 0.5, 0.4
# The share of its asks that a job must have shown: under a neighbouring title, and under one that only may be.
_NEIGHBOURS_SHARE, _VOUCHING_SHARE = 0.35, 0.62
_CLOSE, _UNSURE = 0.8, 0.6
_BRACKETS = re.compile(r" ?\([^()]*\)")
_TAIL = re.compile(r"[,:|()/&]| [-–] ")
_KIND_OF_WORK = re.compile(r" (?:systems?|software|platforms?|apps?|applications?|development|team|end)\b", re.I)
# Someone with this many years is far above a job that asks for one at most.
_SEASONED_YEARS = 8


def excluded_role(case: Case) -> Reason | None:
    title = case.reading.title
    targets = _matching_targets(case)
    for excluded in case.profile.excluded_roles:
        # "Backend and Frontend Engineer" is also a wanted job; "Software Engineer, iOS" is only a mobile one.
        if _is_work_as(title, excluded) and all(title_matches(excluded, target) for target in targets):
            found = reason("excluded_role", title, f"The candidate has ruled out work as {excluded}.", excluded)
            return to_check(found) if targets and _may_name_a_product(title, excluded) else found
    return None


def _may_name_a_product(title: str, excluded: str) -> bool:
    """In "Software Engineer, Embedded Finance", the word that is ruled out describes another noun, not the work."""
    work, *tails = _TAIL.split(title)
    last_words = [word for tail in tails for word in _KIND_OF_WORK.sub("", tail).split()[-1:]]
    if any(map(names_an_occupation, tails)):
        return False
    return not any(title_matches(f"{work}, {word}", excluded) for word in ["", *last_words])


def _is_work_as(title: str, excluded: str) -> bool:
    """A role that is ruled out at one rank stays open at the others, and where a title offers a choice of them."""
    ranks = title_ranks(excluded)
    is_at_rank = not ranks or (ranks <= title_ranks(title) and title_level(excluded) in (None, title_level(title)))
    return is_at_rank and title_matches(title, excluded)


def role(case: Case) -> Reason | None:
    title, targets = case.reading.title, case.profile.target_roles
    if not title or not targets or role_fit(case):
        return None
    detail = f"The title is none of the roles that the candidate wants: {listed(targets, 'or')}."
    return reason("role", title, detail, title)


def may_be_wanted(case: Case) -> bool:
    """Whether the title leaves it to the evidence."""
    return not case.reading.title or not case.profile.target_roles or _title_fit(case) > 0


def role_fit(case: Case) -> float:
    """1 for a wanted role, less for a neighbouring one that the evidence bears out, and 0 for another job."""
    fit = _title_fit(case)
    if fit in (0, 1) or not case.asks:
        return fit if fit > _UNSURE else 0
    share = share_shown(case, case.asks)
    if fit > _UNSURE:
        return fit if share is None or share >= _NEIGHBOURS_SHARE else 0
    return fit if share is not None and share >= _VOUCHING_SHARE else 0


def _title_fit(case: Case) -> float:
    title, targets = case.reading.title, case.profile.target_roles
    if _matching_targets(case):
        return 1
    if any(titles_are_close(title, target) for target in targets):
        return _CLOSE
    alike = max(case.likeness.between(_BRACKETS.sub("", title), target) for target in targets)
    if alike >= _NEIGHBOUR:
        return _CLOSE
    shares_a_word = any(titles_overlap(title, target) for target in targets)
    is_near = alike >= _SHARING_NEIGHBOUR or case.likeness.name == SHARED_WORDS or not names_an_occupation(title)
    return _UNSURE if alike >= _MAY_BE_NEIGHBOUR or (shares_a_word and is_near) else 0


def level(case: Case) -> Reason | None:
    offered, sought = case.reading.level, case.profile.seniority
    if offered is None or not sought or offered in sought:
        return None
    # To a Marketing Manager, the last word of "Marketing Operations Manager" is no rank.
    if any(title_level(target) == offered or offered in target.lower().split() for target in _matching_targets(case)):
        return None
    asked, years = case.reading.min_years, years_of_experience(case.inputs, case.as_of)
    is_one_step_up = LADDER.index(offered) - 1 == max(map(LADDER.index, sought))
    if is_one_step_up and asked is not None and years is not None and asked <= years:
        return None
    detail = f"The job is at {offered} level, and the candidate wants {listed(sought, 'or')} level."
    return reason("level", case.quote("level"), detail, offered)


def years(case: Case) -> Reason | None:
    asked, held = case.reading.min_years, years_of_experience(case.inputs, case.as_of)
    if asked is None or held is None or asked <= held + case.inputs.policy.screening.years_tolerance:
        return None
    detail = f"The job asks for {asked} years of experience, and the candidate has {held:g}."
    return reason("years", case.quote("min_years"), detail, str(asked))


def below_level(case: Case) -> Reason | None:
    """A notice, and no reason to skip: people do choose to step down, or to start again in another field."""
    reading, held = case.reading, years_of_experience(case.inputs, case.as_of)
    if held is None or held < _SEASONED_YEARS or reading.level in case.profile.seniority:
        return None
    if reading.level in ("intern", "entry"):
        quote = case.quote("level")
    elif reading.level is None and reading.min_years is not None and reading.min_years <= 1:
        quote = case.quote("min_years")
    else:
        return None
    return reason(
        "below_level", quote, f"This job is far below the level of someone with {held:g} years of experience."
    )


def _matching_targets(case: Case) -> list[str]:
    return [target for target in case.profile.target_roles if title_matches(case.reading.title, target)]
