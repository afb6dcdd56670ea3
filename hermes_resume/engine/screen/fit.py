"""Jobs that are a different job: another role, or another level."""

from hermes_resume.engine.read.level import LADDER, title_level
from hermes_resume.engine.screen.rules import Case, listed, reason
from hermes_resume.engine.screen.skills import share_of_required
from hermes_resume.engine.titles import title_matches, title_ranks, titles_are_close, titles_overlap
from hermes_resume.engine.values.matching import Reason

# The share of required skills that vouches for a job under an unfamiliar title.
_VOUCHING_SHARE = 0.7
# General abilities are asked for in every trade, so this many tools or credentials must be among what is shown.
_VOUCHING_NAMES = 2


def excluded_role(case: Case) -> Reason | None:
    title = case.reading.title
    targets = _matching_targets(case)
    for excluded in case.profile.excluded_roles:
        # "Backend and Frontend Engineer" is also a wanted job; "Software Engineer, iOS" is only a mobile one.
        if _is_work_as(title, excluded) and all(title_matches(excluded, target) for target in targets):
            return reason("excluded_role", title, f"The candidate has ruled out work as {excluded}.", excluded)
    return None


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


def role_fit(case: Case) -> float:
    """1 for a wanted role, less for a neighbouring one or one that its skills vouch for, and 0 for another job."""
    title, targets = case.reading.title, case.profile.target_roles
    if _matching_targets(case):
        return 1
    if any(titles_are_close(title, target) for target in targets):
        return 0.7
    named = sum(wanted.standing == "provable" and wanted.kind != "practice" for wanted in case.requirements)
    is_vouched_for = named >= _VOUCHING_NAMES and (share_of_required(case) or 0) >= _VOUCHING_SHARE
    return 0.5 if is_vouched_for and any(titles_overlap(title, target) for target in targets) else 0


def level(case: Case) -> Reason | None:
    offered, sought = case.reading.level, case.profile.seniority
    if offered is None or not sought or offered in sought:
        return None
    # To a Marketing Manager, the last word of "Marketing Operations Manager" is no rank.
    if any(title_level(target) == offered or offered in target.lower().split() for target in _matching_targets(case)):
        return None
    asked, years = case.reading.min_years, case.profile.years_of_experience
    is_one_step_up = LADDER.index(offered) - 1 == max(map(LADDER.index, sought))
    if is_one_step_up and asked is not None and years is not None and asked <= years:
        return None
    detail = f"The job is at {offered} level, and the candidate wants {listed(sought, 'or')} level."
    return reason("level", case.quote("level"), detail, offered)


def years(case: Case) -> Reason | None:
    asked, held = case.reading.min_years, case.profile.years_of_experience
    if asked is None or held is None or asked <= held + case.inputs.policy.screening.years_tolerance:
        return None
    detail = f"The job asks for {asked} years of experience, and the candidate has {held:g}."
    return reason("years", case.quote("min_years"), detail, str(asked))


def _matching_targets(case: Case) -> list[str]:
    return [target for target in case.profile.target_roles if title_matches(case.reading.title, target)]
