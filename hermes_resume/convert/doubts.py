"""What a person has to look at in a draft: lines that may not be for employers, and values that may be misread."""

from collections.abc import Iterator
from dataclasses import replace

from hermes_resume.convert.converted import Converted, Items
from hermes_resume.convert.jobs import is_prose
from hermes_resume.convert.sections import plain_kind
from hermes_resume.convert.words import title_likeness
from hermes_resume.language.dates import find_range
from pool.confirming import all_unconfirmed, evidence_lines
from pool.doubts import doubt_about
from pool.folder.uploads import taken_ids
from pool.ids import line_key
from pool.periods import format_period
from pool.schema.base import NO_EMPLOYER, NO_TITLE
from pool.schema.evidence import Doubt, Entry, Role
from pool.schema.inputs import Inputs

_MOST_NAME_WORDS = 12
_QUOTED = 80
# "Training", "Leadership" and "Research" are headings, but skills as well.
_NEVER_SKILLS = {"experience", "education", "skills", "summary", "certifications", "references", "award"}


def with_doubts_aside(converted: Converted) -> Converted:
    """A resume's own bullets were written for employers, so they count as confirmed. Its other lines wait."""
    items = Items(taken_ids(converted.inputs))

    def sifted(entry: Entry, role: Role) -> Role:
        facts = tuple(fact for fact in role.facts if not doubt_about(fact.text))
        asides = items.notes(entry.id, (fact.text for fact in role.facts if fact not in facts), "aside")
        return role.model_copy(update={"facts": facts, "notes": (*asides, *role.notes)})

    entries = tuple(
        entry.model_copy(update={"roles": tuple(sifted(entry, role) for role in entry.roles)})
        for entry in converted.inputs.entries
    )
    inputs = converted.inputs.model_copy(
        update={"entries": entries, "doubts": (*converted.inputs.doubts, *doubts_in(converted.inputs))}
    )
    facts = {line.key for line in evidence_lines(inputs) if line.prints}
    return replace(converted, inputs=all_unconfirmed(inputs, but=facts & converted.bullets))


def doubts_in(inputs: Inputs) -> tuple[Doubt, ...]:
    doubts = [doubt for entry in inputs.entries for doubt in _about_entry(entry)]
    for skill in (skill for group in inputs.profile.skills.provable.values() for skill in group):
        if (plain_kind(skill) in _NEVER_SKILLS and len(skill.split()) == 1) or find_range(skill):
            doubts.append(_doubt("", "skills", skill, f"Is {_quoted(skill)} a skill? It looks like a heading."))
    return tuple(dict.fromkeys(doubts))


def _about_entry(entry: Entry) -> Iterator[Doubt]:
    first = _quoted(entry.roles[0].title)
    if entry.type == "education" and not entry.company:
        yield _doubt(entry.id, "company", "", f"No school was found for {first}. Where did you study it?")
    if not entry.is_job:
        return
    if entry.company != NO_EMPLOYER and _is_no_name(entry.company):
        yield _doubt(entry.id, "company", entry.company, f"Is {_quoted(entry.company)} an employer?")
    elif title_likeness(entry.company) >= 3 and all(title_likeness(role.title) >= 3 for role in entry.roles):
        question = f"Is {_quoted(entry.company)} the employer of {first}? Both read like titles."
        yield _doubt(entry.id, "company", entry.company, question)
    for role in entry.roles:
        yield from _about_role(entry, role)


def _about_role(entry: Entry, role: Role) -> Iterator[Doubt]:
    job = _quoted(entry.company if role.title == NO_TITLE else role.title)
    where = "" if role.title == NO_TITLE or entry.company == NO_EMPLOYER else f" at {entry.company[:_QUOTED]}"
    if role.title != NO_TITLE and _is_no_name(role.title):
        yield _doubt(role.id, "title", role.title, f"Is {job} a job title?")
    if not (role.period.start or role.period.end):
        yield _doubt(
            role.id, "period", format_period(role.period), f"No dates were found for {job}{where}. When was it?"
        )


def _is_no_name(text: str) -> bool:
    words = text.split()
    is_phrase = len(words) > 3 and all(word.islower() for word in words[1:]) and title_likeness(text) <= 0
    is_heading = plain_kind(text) in _NEVER_SKILLS or plain_kind("".join(words[:1])) == "references"
    return is_phrase or is_heading or len(words) > _MOST_NAME_WORDS or is_prose(text) or bool(find_range(text))


def _quoted(text: str) -> str:
    return f"“{text[:_QUOTED]}”"


def _doubt(about: str, field: str, value: str, question: str) -> Doubt:
    key = line_key(f"{about} {field} {value}")
    return Doubt(id=f"doubt-{key}", about=about, field=field, value=value, question=question)
