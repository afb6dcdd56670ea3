"""A degree is a line of the profile or a role at a school. Both sides need one form to be compared."""

import re
from contextlib import suppress

from pool import ids
from pool.errors import UserError
from pool.folder.uploads import taken_ids
from pool.merging.resume.pairing import best_pairs
from pool.merging.resume.past import gist, name_gist
from pool.periods import parse_period
from pool.schema.evidence import Entry, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Education


def with_degrees_as_in(other: Inputs, inputs: Inputs) -> Inputs:
    """`inputs`, with each degree of its profile that `other` has as an entry made an entry too."""
    short, long = inputs.profile.education, other.degrees[len(other.profile.education) :]
    twins = best_pairs((_closeness(one, twin), place, twin) for place, one in enumerate(short) for twin in long)
    entries = {entry.id: entry for entry in inputs.entries}
    free = ids.FreeIds(taken_ids(inputs))
    for degree in (short[place] for place in sorted(twins)):
        schools = (entry for entry in entries.values() if entry.type == "education")
        school = next((entry for entry in schools if name_gist(entry.company) == name_gist(degree.school)), None)
        school_id = school.id if school else free.claim(ids.entry_id(degree.school))
        role = Role(id=free.claim(ids.role_id(school_id, degree.degree)), title=degree.degree, period=_period(degree))
        entries[school_id] = (
            school.model_copy(update={"roles": (*school.roles, role)})
            if school
            else Entry(id=school_id, type="education", company=degree.school, roles=(role,))
        )
    left = tuple(degree for place, degree in enumerate(short) if place not in twins)
    profile = inputs.profile.model_copy(update={"education": left})
    return inputs.model_copy(update={"profile": profile, "entries": tuple(entries.values())})


def _closeness(one: Education, other: Education) -> int:
    if name_gist(one.school) != name_gist(other.school):
        return 0
    year, other_year = (re.findall(r"\d{4}", degree.dates)[-1:] for degree in (one, other))
    same_title = gist(one.degree) == gist(other.degree)
    return 4 * same_title + 2 * bool(year and year == other_year) + (not one.degree or not other.degree)


def _period(degree: Education) -> Period:
    with suppress(UserError):
        return parse_period(degree.dates)
    return Period()
