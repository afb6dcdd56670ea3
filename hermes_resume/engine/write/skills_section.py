"""The skills that the candidate can prove, with those that the posting asks for first."""

from collections.abc import Sequence

from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.select.wants import PRIORITY_WEIGHTS
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.resume import SkillGroup
from pool.schema.inputs import Inputs


def skills_section(inputs: Inputs, requirements: Sequence[Requirement]) -> tuple[SkillGroup, ...]:
    profile, limits = inputs.profile, Limits(inputs)
    wanted: dict[str, float] = {}
    for requirement in requirements:
        for term in map(str.casefold, (*requirement.names, *requirement.terms)):
            wanted[term] = max(wanted.get(term, 0), PRIORITY_WEIGHTS[requirement.priority])

    def weight(skill: str) -> float:
        return wanted.get(skill.casefold(), 0)

    groups = [
        SkillGroup(
            name="Other skills" if limits.barred_skill(name) else name,
            skills=tuple(sorted(claimable, key=weight, reverse=True)),
        )
        for name, skills in profile.skills.provable.items()
        if (claimable := list(filter(limits.allow_listing, dict.fromkeys(skills))))
    ]
    groups.sort(key=lambda group: weight(group.skills[0]), reverse=True)
    spoken = tuple(filter(limits.allow_listing, profile.languages))
    # English alone goes without saying on a page in English.
    if any(language.casefold() != "english" or weight(language) for language in spoken):
        is_name_taken = any("language" in group.name.casefold() for group in groups)
        groups.append(SkillGroup(name="Spoken languages" if is_name_taken else "Languages", skills=spoken))
    return tuple(groups)
