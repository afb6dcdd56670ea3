"""The skills that the candidate can prove, with those that the posting asks for first."""

from collections.abc import Sequence

from hermes_resume.engine.select.limits import barred_skill, names
from hermes_resume.engine.select.wants import PRIORITY_WEIGHTS
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.resume import SkillGroup
from pool.schema.profile import Profile, Skills


def skills_section(profile: Profile, requirements: Sequence[Requirement]) -> tuple[SkillGroup, ...]:
    wanted: dict[str, float] = {}
    for requirement in requirements:
        for term in map(str.casefold, (*requirement.names, *requirement.terms)):
            wanted[term] = max(wanted.get(term, 0), PRIORITY_WEIGHTS[requirement.priority])

    def weight(skill: str) -> float:
        return wanted.get(skill.casefold(), 0)

    groups = [
        SkillGroup(name=name, skills=tuple(sorted(claimable, key=weight, reverse=True)))
        for name, skills in profile.skills.provable.items()
        if (claimable := [skill for skill in dict.fromkeys(skills) if _is_claimable(skill, profile.skills)])
    ]
    groups.sort(key=lambda group: weight(group.skills[0]), reverse=True)
    if spoken := tuple(language for language in profile.languages if _is_claimable(language, profile.skills)):
        is_name_taken = any("language" in group.name.casefold() for group in groups)
        groups.append(SkillGroup(name="Spoken languages" if is_name_taken else "Languages", skills=spoken))
    return tuple(groups)


def _is_claimable(skill: str, skills: Skills) -> bool:
    return not barred_skill(skill, skills) and not any(names(skill, framed) for framed in skills.with_framing)
