"""A resume's jobs and projects, joined to a pool."""

from hermes_resume.convert.merging.facts import FactMerge
from hermes_resume.convert.merging.matching import same_entry, same_roles
from hermes_resume.convert.merging.past import gist, name_gist
from hermes_resume.convert.merging.profile import claimable
from hermes_resume.convert.merging.questions import Difference, Questions
from pool import ids
from pool.folder.uploads import taken_ids
from pool.periods import format_period
from pool.schema.evidence import Entry, Note, Role
from pool.schema.inputs import Inputs


class PoolMerge:
    def __init__(self, current: Inputs, questions: Questions) -> None:
        self.current, self.questions, self.past = current, questions, questions.past
        self.entries = {entry.id: entry for entry in current.entries}
        self.ids = ids.FreeIds(taken_ids(current))
        self.facts = FactMerge(current, questions, self.ids)
        self.matched_roles: set[str] = set()
        roles = [role for entry in current.entries for role in entry.roles]
        skill_lists = [*current.profile.skills.provable.values(), *(role.skills for role in roles)]
        self.listed_skills = {gist(skill) for skills in skill_lists for skill in skills}
        self.listed_notes = {gist(note.text) for role in roles for note in role.notes}

    def add(self, theirs: Entry) -> None:
        ours = same_entry(theirs, (self.entries[entry.id] for entry in self.current.entries), self.past)
        if ours is None:
            if name_gist(theirs.label) in self.past.entries and not self.questions.brings_back("Entry", theirs.label):
                return
            ours = theirs.model_copy(update={"id": self.ids.claim(ids.entry_id(theirs.label)), "roles": ()})
        elif name_gist(ours.label) != name_gist(theirs.label):
            label = self.questions.value(f"{ours.label}: name", ours.label, theirs.label)
            ours = ours.model_copy(update={"company" if ours.is_job else "name": label})
        url = ours.url or self.questions.detail(f"{theirs.label}: link", ours.id, "", theirs.url)
        self.entries[ours.id] = ours.model_copy(update={"url": url})
        twins = same_roles([role for role in ours.roles if role.id not in self.matched_roles], theirs)
        self.matched_roles.update(twin.id for twin in twins.values())
        for role in theirs.roles:
            self._add_role(ours.id, theirs.label, role, twins.get(role.id))
        if not self.entries[ours.id].roles:
            del self.entries[ours.id]

    def finished(self) -> tuple[Entry, ...]:
        def revised(role: Role) -> Role:
            facts = tuple(self.facts.replaced.get(fact.id, fact) for fact in role.facts)
            return role.model_copy(update={"facts": facts})

        return tuple(
            entry.model_copy(update={"roles": tuple(map(revised, entry.roles))}) for entry in self.entries.values()
        )

    def _add_role(self, entry_id: str, label: str, theirs: Role, ours: Role | None) -> None:
        entry = self.entries[entry_id]
        if ours and ours.title and theirs.title and gist(ours.title) != gist(theirs.title):
            difference = Difference(f"{label}: title", "They differ.", ours.title, theirs.title, may_keep_both=True)
            choice = self.questions.choose(difference)
            ours = {"keep": ours, "take": ours.model_copy(update={"title": theirs.title}), "both": None}[choice]
        if ours is None:
            earlier = self.past.roles.get((entry_id, gist(theirs.title)))
            was_removed = earlier and entry.roles and all(role.id != earlier for role in entry.roles)
            if was_removed and not self.questions.brings_back(f"{label}: role", theirs.title):
                return
            ours = Role(id=self.ids.claim(ids.role_id(entry_id, theirs.title)), period=theirs.period)
            entry = entry.model_copy(update={"roles": (*entry.roles, ours)})
        # In the resume's words, which no answer changes: a difference's key follows from its subject.
        subject = ", ".join(filter(None, [label, theirs.title]))
        joined = self._joined(entry, subject, ours, theirs)
        roles = tuple(joined if role.id == joined.id else role for role in entry.roles)
        self.entries[entry_id] = entry.model_copy(update={"roles": roles})

    def _joined(self, entry: Entry, subject: str, ours: Role, theirs: Role) -> Role:
        detail = self.questions.detail
        dates = detail(f"{subject}: dates", ours.id, format_period(ours.period), format_period(theirs.period))
        return ours.model_copy(
            update={
                "title": ours.title or theirs.title,
                "period": ours.period if dates == format_period(ours.period) else theirs.period,
                "location": detail(f"{subject}: location", ours.id, ours.location, theirs.location),
                "employment_type": detail(f"{subject}: terms", ours.id, ours.employment_type, theirs.employment_type),
                "skills": (*ours.skills, *self._new_skills(ours, theirs)),
                "facts": (*ours.facts, *self.facts.additions(entry, subject, theirs)),
                "notes": (*ours.notes, *self._new_notes(entry, theirs)),
            }
        )

    def _new_skills(self, ours: Role, theirs: Role) -> list[str]:
        known = set(map(gist, ours.skills))
        return [
            skill
            for skill in claimable(theirs.skills, self.current.profile.skills)
            if gist(skill) not in known and (gist(skill) in self.listed_skills or self.questions.admits("Skill", skill))
        ]

    def _new_notes(self, entry: Entry, theirs: Role) -> list[Note]:
        known = {gist(note.text) for role in entry.roles for note in role.notes}
        known |= {gist(fact.text) for role in entry.roles for fact in role.facts}
        return [
            note.model_copy(update={"id": self.ids.claim(ids.note_id(entry.id, note.text))})
            for note in theirs.notes
            if gist(note.text) not in known
            and (gist(note.text) in self.listed_notes or self.questions.admits(f"{entry.label}: note", note.text))
        ]
