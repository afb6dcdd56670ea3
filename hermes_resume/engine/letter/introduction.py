"""Who the candidate is for this job: a title that was held and the credentials asked for, all copied."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from hermes_resume.engine.gate.truth import forbidden_in
from hermes_resume.engine.letter.choosing import Point
from hermes_resume.engine.letter.values import Sentence
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.chronology import (
    is_ahead,
    is_new_graduate,
    jobs_newest_first,
    period_in,
    roles_newest_first,
)
from hermes_resume.language.stems import stems
from hermes_resume.language.words import in_series
from pool.schema.evidence import Entry, Role
from pool.schema.inputs import Inputs

_MOST_CERTIFICATES = 2


def introduce(inputs: Inputs, job: str, asks: Sequence[Ask], points: Sequence[Point], today: date) -> list[Sentence]:
    """A title leads only if it is in the job's line of work. A graduate's other jobs aren't named at all."""
    answered = sorted(
        (ask for ask in asks if ask.answer in {"met", "likely"}), key=lambda ask: ask.priority != "required"
    )
    is_graduate = is_new_graduate(inputs, today)
    told = Counter(example.line.role for point in points for example in point.examples)
    jobs = [(entry, role) for entry in jobs_newest_first(inputs.entries) for role in roles_newest_first(entry)]
    held = [(entry, role) for entry, role in jobs if role.title and not is_ahead(role.period.start, today)]
    # An old title that only shares a word with the job, and that the letter never returns to, is not who they are.
    current = [(entry, role) for entry, role in held if told[role.id] or (entry, role) == held[0]]
    alike = [(entry, role) for entry, role in current if stems(job) & stems(role.title)]
    best = max(alike or current, key=lambda each: told[each[1].id], default=None)
    certificates = list(_certificates(inputs, job, answered, today))
    if best and alike and not is_graduate:
        # Beside a career in the same work, a degree is worth a sentence only as the one credential asked for.
        return [_position(*best), *(certificates or _degree(inputs, answered, today, must=False))]
    position = [_position(*best)] if best and (alike or (told[best[1].id] and not is_graduate)) else []
    return [*_degree(inputs, answered, today, must=is_graduate), *certificates, *position]


def _position(entry: Entry, role: Role) -> Sentence:
    start, place = role.period.start, f"{role.title} {at(entry.label)}"
    if not role.period.ongoing:
        text = f"I have worked as {place}"
    else:
        text = f"Since {start.year} I have been {place}" if start else f"I work as {place}"
    return Sentence(frame=stopped(text), roles=(role.id,))


def _degree(inputs: Inputs, asks: Sequence[Ask], today: date, *, must: bool) -> list[Sentence]:
    """The first in the profile's order that an ask rests on."""
    degrees = [each for each in inputs.degrees if each.degree and not any(forbidden_in([each.degree], inputs))]
    asked = [each for each in degrees if any(each.degree in ask.held for ask in asks)]
    if not (found := next(iter(asked or (degrees if must else ())), None)):
        return []
    period = period_in(found.dates)
    is_under_way = period.ongoing or is_ahead(period.end or period.start, today)
    text = f"I {'am working toward' if is_under_way else 'earned'} my {found.degree}"
    return [
        Sentence(frame=stopped(f"{text} {at(found.school)}" if found.school else text), credentials=(found.degree,))
    ]


def _certificates(inputs: Inputs, job: str, asks: Sequence[Ask], today: date) -> Iterator[Sentence]:
    valid = [each.name for each in inputs.profile.certifications if each.is_valid_on(today)]
    asked = (name for ask in asks for name in ask.held if name in valid)
    for_the_job = (name for name in valid if len(stems(job) & stems(name)) > 1)
    names = [name for name in dict.fromkeys([*asked, *for_the_job]) if not any(forbidden_in([name], inputs))]
    if names := names[:_MOST_CERTIFICATES]:
        yield Sentence(frame=stopped(f"My credentials include {in_series(names, 'and')}"), credentials=tuple(names))


def at(place: str) -> str:
    return f"at the {place}" if place.startswith("University of ") else f"at {place}"


def stopped(text: str) -> str:
    return text if text.endswith((".", "!")) else f"{text}."
