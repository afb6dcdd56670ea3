"""A resume's entries, joined to a candidate's evidence."""

from pool import ids
from pool.folder.uploads import taken_ids
from pool.merging.resume.facts import FactMerge
from pool.merging.resume.matching import same_entry, same_roles, starts_after
from pool.merging.resume.past import entry_gist, gist, name_gist
from pool.merging.resume.profile import claimable
from pool.merging.resume.questions import Difference, Questions
from pool.periods import format_period
from pool.schema.evidence import Entry, Month, Note, Period, Role
from pool.schema.inputs import Inputs


def _name(entry: Entry) -> str:
    return entry.label or entry.heading or entry.section.noun


def _successor(role: Role, periods: list[Period]) -> Month | None:
    """When the first of `periods` to follow a current role starts."""
    starts = [period.start for period in periods if period.start and starts_after(period, role.period)]
    return min(starts, key=lambda start: (start.year, start.month or 0), default=None) if role.period.ongoing else None


class EvidenceMerge:
    def __init__(self, current: Inputs, questions: Questions) -> None:
        self.current, self.questions, self.past = current, questions, questions.past
        self.entries = {entry.id: entry for entry in current.entries}
        self.ids = ids.FreeIds(taken_ids(current))
        self.facts = FactMerge(current, questions, self.ids)
        self.matched_roles: set[str] = set()
        # Our id for each of the resume's entries and roles that is new here.
        self.added: dict[str, str] = {}
        roles = [role for entry in current.entries for role in entry.roles]
        skill_lists = [*current.profile.skills.provable.values(), *(role.skills for role in roles)]
        self.listed_skills = {gist(skill) for skills in skill_lists for skill in skills}
        self.listed_notes = {gist(note.text) for role in roles for note in role.notes}

    def add(self, theirs: Entry) -> None:
        ours = same_entry(theirs, (self.entries[entry.id] for entry in self.current.entries), self.past)
        if ours is None:
            if self._was_removed(theirs) and not self.questions.brings_back("Entry", _name(theirs)):
                return
            self.added[theirs.id] = self.ids.claim(ids.entry_id(_name(theirs)))
            ours = theirs.model_copy(update={"id": self.added[theirs.id], "roles": ()})
        elif name_gist(ours.label) != name_gist(theirs.label):
            label = self.questions.value(f"{ours.label}: name", ours.label, theirs.label)
            ours = ours.model_copy(update={"company" if ours.section.has_company else "name": label})
        url = ours.url or self.questions.detail(f"{_name(theirs)}: link", ours.id, "", theirs.url)
        self.entries[ours.id] = ours.model_copy(update={"url": url})
        twins = same_roles([role for role in ours.roles if role.id not in self.matched_roles], theirs)
        self.matched_roles.update(twin.id for twin in twins.values())
        new_periods = [role.period for role in theirs.roles if role.id not in twins]
        for role in theirs.roles:
            twin = twins.get(role.id)
            if twin and role.period.end and _successor(twin, new_periods):
                twin = self._ended(ours, twin, role.period, is_stated=True)
                role = role.model_copy(update={"period": twin.period})
            self._add_role(ours.id, _name(theirs), role, twin)
        self._offer_ends(ours.id, [role.period for role in theirs.roles if role.id in self.added])
        entry = self.entries[ours.id]
        is_empty_list = not entry.label and not any(role.facts or role.notes for role in entry.roles)
        if not entry.roles or (theirs.id in self.added and is_empty_list and any(role.facts for role in theirs.roles)):
            del self.entries[ours.id]

    def _was_removed(self, theirs: Entry) -> bool:
        if theirs.type == "education" and self.past.held(theirs.label):
            return all(name_gist(degree.school) != name_gist(theirs.label) for degree in self.current.degrees)
        # A list comes back or not line by line.
        earlier = self.past.entries.get(entry_gist(theirs)) if theirs.label else None
        return earlier is not None and earlier not in self.entries

    def _offer_ends(self, entry_id: str, new_periods: list[Period]) -> None:
        """Offers to end each current role that the resume leaves out, if the resume has a later role there."""
        entry = self.entries[entry_id]
        roles = []
        for role in entry.roles:
            is_left_out = role.id not in self.matched_roles and role.id not in self.added.values()
            if is_left_out and (start := _successor(role, new_periods)):
                roles.append(self._ended(entry, role, Period(start=role.period.start, end=start), is_stated=False))
            else:
                roles.append(role)
        self.entries[entry_id] = entry.model_copy(update={"roles": tuple(roles)})

    def _ended(self, entry: Entry, role: Role, period: Period, *, is_stated: bool) -> Role:
        dates = format_period(period)
        is_plain = is_stated and period.start == role.period.start and (role.id, dates) not in self.past.details
        subject, cause = f"{entry.label}, {role.title}: dates", "There is a newer title here. Has this role ended?"
        difference = Difference(
            subject, cause, format_period(role.period), dates, False, "take" if is_plain else "keep"
        )
        return role.model_copy(update={"period": period}) if self.questions.choose(difference) == "take" else role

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
            self.added[theirs.id] = ours.id
            earlier_roles = (n for n, role in enumerate(entry.roles) if starts_after(theirs.period, role.period))
            place = next(earlier_roles, len(entry.roles))
            entry = entry.model_copy(update={"roles": (*entry.roles[:place], ours, *entry.roles[place:])})
        # A difference's key depends on its subject, so this uses the resume's words, which no answer changes.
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
                "facts": (*ours.facts, *self.facts.additions(entry, subject, ours, theirs)),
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
            and (gist(note.text) in self.listed_notes or self.questions.admits(f"{_name(entry)}: note", note.text))
        ]
