"""`Inputs` is what screens and the manual call the set-up."""

from collections.abc import Iterator
from typing import NamedTuple

from pool.ids import basis_of, line_key
from pool.periods import format_period
from pool.schema.base import Id, Value
from pool.schema.evidence import Answer, Doubt, Entry, Fact, Role
from pool.schema.policy import Condition, Lesson, Policy
from pool.schema.profile import Education, Profile


class PlacedFact(NamedTuple):
    entry: Entry
    role: Role
    fact: Fact


class Inputs(Value):
    """Profile, pool and policy together: everything of the candidate's that a run depends on."""

    profile: Profile
    entries: tuple[Entry, ...] = ()
    answers: tuple[Answer, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    policy: Policy = Policy()
    # Removed facts, kept so that their ids are never reused and old citations can still be explained.
    tombstones: tuple[Fact, ...] = ()
    # The sorted keys of lines that were read from a file or a paste, and that no person has looked at yet.
    unconfirmed: tuple[Id, ...] = ()

    def is_confirmed(self, text: str) -> bool:
        return not self.unconfirmed or line_key(text) not in self.unconfirmed

    @property
    def degrees(self) -> tuple[Education, ...]:
        """Those in the profile, which is enough for a degree with no facts of its own, and those in the pool."""
        schools = (entry for entry in self.entries if entry.type == "education" and entry.company)
        in_pool = (
            Education(school=school.company, degree=role.title, dates=format_period(role.period))
            for school in schools
            for role in school.roles
        )
        return (*self.profile.education, *in_pool)

    def placed_facts(self) -> Iterator[PlacedFact]:
        for entry in self.entries:
            for role in entry.roles:
                for fact in role.facts:
                    yield PlacedFact(entry, role, fact)

    def find_fact(self, fact_id: str) -> PlacedFact | None:
        # A page looks up hundreds, and placing every fact on the way would cost most of that.
        for entry in self.entries:
            for role in entry.roles:
                for fact in role.facts:
                    if fact.id == fact_id:
                        return PlacedFact(entry, role, fact)
        return None

    def basis_for(self, lesson: Lesson) -> str:
        """A digest of what a lesson's text rests on, which changes when that does. Empty if it rests on nothing."""
        found = filter(None, map(self.find_fact, lesson.named_facts))
        texts = [placed.fact.text for placed in found if not placed.fact.hidden]
        if lesson.kind != "wording":
            titles = (role.title for entry in self.entries for role in entry.roles)
            certificates = (held.name for held in self.profile.certifications)
            names = {*(entry.label for entry in self.entries), *titles, *certificates}
            texts += sorted(name for name in names if name and name in lesson.text)
            # A text for every job stands in for the profile's, until a newer one is written there.
            if texts and lesson.when == Condition():
                texts.append(getattr(self.profile, lesson.kind))
        return basis_of(texts) if texts else ""

    def without_lessons(self) -> "Inputs":
        """Lessons choose and word what prints. They neither screen a job nor take back what a resume has said."""
        return self.model_copy(update={"policy": self.policy.model_copy(update={"lessons": ()})})
