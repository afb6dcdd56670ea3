"""A resume's header, skills, degrees and certificates, joined to a profile."""

import re
from collections.abc import Callable, Iterable

from pool.merging.resume.certificates import merge_certificates
from pool.merging.resume.past import PROFILE_VALUES, gist, link_gist, name_gist
from pool.merging.resume.questions import Difference, Questions
from pool.schema.base import NO_NAME
from pool.schema.profile import Education, Profile, Skills


def merge_profile(ours: Profile, theirs: Profile, questions: Questions) -> Profile:
    values = {field: getattr(theirs, field) for field in PROFILE_VALUES}
    if theirs.name == NO_NAME:
        values["name"] = ""
    if re.findall(r"\d", ours.phone) == re.findall(r"\d", theirs.phone):
        values["phone"] = ""
    merged = {field: questions.value(PROFILE_VALUES[field], getattr(ours, field), values[field]) for field in values}
    lists = {
        "credentials": joined("Credential", ours.credentials, theirs.credentials, questions),
        "links": joined("Link", ours.links, theirs.links, questions, link_gist),
        "languages": _languages(ours.languages, theirs.languages, questions),
        "skills": _skills(ours.skills, theirs.skills, questions),
        "education": _education(ours.education, theirs.education, questions),
        "certifications": merge_certificates(ours.certifications, theirs.certifications, questions),
    }
    return ours.model_copy(update=merged | lists)


def joined(
    subject: str, ours: tuple[str, ...], theirs: Iterable[str], questions: Questions, key: Callable[[str], str] = gist
) -> tuple[str, ...]:
    known = set(map(key, ours))
    new = {key(text): text for text in theirs if key(text) not in known}
    return (*ours, *(text for text in new.values() if questions.admits(subject, text)))


def claimable(skills: Iterable[str], ours: Skills) -> list[str]:
    """A resume never lifts a limit that the operator has put on a skill."""
    limited = set(map(gist, [*ours.never_claim, *ours.with_framing]))
    return [skill for skill in skills if gist(skill) not in limited]


def _skills(ours: Skills, theirs: Skills, questions: Questions) -> Skills:
    groups = dict(ours.provable)
    names = {gist(group): group for group in groups}
    known = {gist(skill) for group in groups.values() for skill in group}
    for group, skills in theirs.provable.items():
        name = names.get(gist(group), group)
        new = [skill for skill in claimable(skills, ours) if gist(skill) not in known]
        if members := joined("Skill", groups.get(name, ()), new, questions):
            groups[name] = members
    return ours.model_copy(update={"provable": groups})


def _languages(ours: tuple[str, ...], theirs: tuple[str, ...], questions: Questions) -> tuple[str, ...]:
    def language(text: str) -> str:
        return gist(re.split(r"[(:,–-]", text)[0])

    stated = {language(text): text for text in theirs}
    levels = tuple(questions.value("Language", text, stated.get(language(text), "")) for text in ours)
    return joined("Language", levels, theirs, questions, language)


def _education(
    ours: tuple[Education, ...], theirs: tuple[Education, ...], questions: Questions
) -> tuple[Education, ...]:
    def written(degree: Education) -> str:
        return ", ".join(filter(None, [degree.degree, degree.school, degree.dates]))

    merged = list(ours)
    in_ours, in_theirs = ({gist(written(degree)) for degree in side} for side in (ours, theirs))
    unmatched = [degree for degree in ours if gist(written(degree)) not in in_theirs]
    for degree in (degree for degree in theirs if gist(written(degree)) not in in_ours):
        at_school = [other for other in unmatched if name_gist(other.school) == name_gist(degree.school)]
        if not at_school:
            merged += [degree] if questions.admits("School", degree.school) else []
            continue
        twin = max(
            at_school, key=lambda other: (gist(other.degree) == gist(degree.degree), other.dates == degree.dates)
        )
        unmatched.remove(twin)
        choice = questions.choose(Difference("Education", "They differ.", written(twin), written(degree), True))
        if choice == "take":
            merged[merged.index(twin)] = degree
        elif choice == "both":
            merged.append(degree)
    return tuple(merged)
