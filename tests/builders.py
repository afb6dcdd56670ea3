"""Small, valid values for tests. Everyone and every employer here is fictional."""

import hashlib

from pool.schema.evidence import Entry, Fact, Month, Note, Period, Role
from pool.schema.inputs import Inputs
from pool.schema.policy import Policy
from pool.schema.profile import Profile


def _id(prefix, *parts):
    return f"{prefix}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:8]}"


def fact(text, **fields):
    return Fact(**{"id": _id("fact", text), "text": text, **fields})


def note(text, **fields):
    return Note(**{"id": _id("note", text), "text": text, **fields})


def period(start=2021, end=None):
    """Whole years, January to December. With no end it is ongoing."""
    return Period(start=Month(year=start, month=1), end=Month(year=end, month=12) if end else None, ongoing=not end)


def role(*facts, title="Software Engineer", start=2021, end=None, **fields):
    """A fact is a `Fact` or its text."""
    facts = tuple(fact(item) if isinstance(item, str) else item for item in facts)
    defaults = {"id": _id("role", title, start, facts), "period": period(start, end)}
    return Role(**{**defaults, "title": title, "facts": facts, **fields})


def job(*facts, company="Larkspur Freight", id=None, roles=(), **role_fields):
    """One role made from `facts` and `role_fields`, unless `roles` are given."""
    id = id or _id("job", company)
    roles = roles or [role(*facts, id=f"{id}-role", **role_fields)]
    return Entry(id=id, type="work_experience", company=company, roles=roles)


def project(*facts, name="Tidewatch", id=None, type="personal_project", url="", **role_fields):
    id = id or _id("project", name)
    return Entry(id=id, type=type, name=name, url=url, roles=[role(*facts, id=f"{id}-role", title="", **role_fields)])


def inputs(*entries, policy=None, **profile_fields):
    """`policy` and nested profile fields may be plain dicts."""
    profile = Profile(**{"name": "Noor Vance", "email": "noor@example.com", **profile_fields})
    return Inputs(profile=profile, entries=entries, policy=policy or Policy())


def sample_inputs():
    """A backend engineer with two jobs and a project, whose ids are easy to name in a test."""
    return inputs(
        job(
            fact("Built a shipment tracking API in Python and Django for 300 depots.", id="tracking"),
            fact("Cut PostgreSQL query time by 45% by rewriting the slowest reports.", id="queries"),
            fact("Mentored two junior engineers through their first releases.", id="mentoring"),
            id="larkspur",
            title="Backend Engineer",
            skills=["Python", "Django", "PostgreSQL"],
            notes=[note("The mobile team owned the driver app.", id="driver-app", kind="ownership")],
        ),
        job(
            fact("Automated nightly invoice exports with Python and Docker.", id="invoices"),
            company="Quillon Books",
            id="quillon",
            start=2018,
            end=2020,
        ),
        project(fact("Wrote a tide forecast service that caches readings in Redis.", id="tides"), id="tidewatch"),
        location="Tacoma, WA",
        years_of_experience=6,
        target_roles=["Backend Engineer", "Software Engineer"],
        skills={"provable": {"Languages": ["Python", "SQL"], "Backend": ["Django", "PostgreSQL", "Redis", "Docker"]}},
        education=[{"school": "Alder Bay College", "degree": "BS Computer Science", "dates": "2014 – 2018"}],
    )
