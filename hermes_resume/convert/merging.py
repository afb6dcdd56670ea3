"""A resume's draft, joined to inputs that exist already. docs/merging.md gives the rules."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hermes_resume.convert.merging_profile import claimable, merge_profile
from hermes_resume.convert.past import Past, gist, name_gist
from hermes_resume.convert.questions import Difference, Questions
from pool import ids
from pool.folder.uploads import taken_ids
from pool.merging.recognition import MIN_LIKENESS, likeness, vocabulary_of
from pool.periods import format_period
from pool.schema.evidence import Entry, Fact, Month, Note, Period, Role
from pool.schema.inputs import Inputs

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Merged(NamedTuple):
    inputs: Inputs
    differences: tuple[Difference, ...]
    # The ids, in the draft, of the facts that the pool has already.
    known_facts: frozenset[str]


def merge_resume(current: Inputs, draft: Inputs, past: Past, answers: Mapping[str, str]) -> Merged:
    """`answers` maps a difference's key to "keep", "take" or "both". With no answer, `current` stands."""
    questions = Questions(past, answers)
    pool = _Pool(current, questions)
    profile = merge_profile(current.profile, draft.profile, questions)
    for entry in draft.entries:
        pool.add(entry)
    inputs = current.model_copy(update={"profile": profile, "entries": pool.finished()})
    return Merged(inputs, tuple(questions.asked.values()), frozenset(pool.known_facts))


class _Pool:
    def __init__(self, current: Inputs, questions: Questions) -> None:
        self.current, self.questions, self.past = current, questions, questions.past
        self.entries = {entry.id: entry for entry in current.entries}
        self.taken = taken_ids(current)
        self.known_facts: set[str] = set()
        self.matched_roles: set[str] = set()
        self.facts = {placed.fact.id: placed.fact for placed in current.placed_facts()}
        # Words that no longer print, each with the fact that had them, if it is still there.
        self.withdrawn: dict[str, Fact | None] = {fact.text: None for fact in current.tombstones}
        self.withdrawn |= {text: self.facts.get(fact_id) for text, fact_id in self.past.facts.items()}
        for fact in self.facts.values():
            self.withdrawn[fact.text] = fact
        for text in (text for fact in self.facts.values() if not fact.hidden for text in (fact.text, fact.wording)):
            self.withdrawn.pop(text, None)
        self.vocabularies = {
            text: vocabulary_of(text) for text in [*self.withdrawn, *(f.text for f in self.facts.values())]
        }

    def add(self, theirs: Entry) -> None:
        ours = self._same_entry(theirs)
        if ours is None:
            if name_gist(theirs.label) in self.past.entries and not self.questions.brings_back("Entry", theirs.label):
                return
            ours = theirs.model_copy(update={"id": self._id(ids.entry_id(theirs.label)), "roles": ()})
        elif name_gist(ours.label) != name_gist(theirs.label):
            label = self.questions.value(f"{ours.label}: name", ours.label, theirs.label)
            ours = ours.model_copy(update={"company" if ours.is_job else "name": label})
        url = ours.url or self.questions.detail(f"{theirs.label}: link", ours.id, "", theirs.url)
        self.entries[ours.id] = ours.model_copy(update={"url": url})
        # Best matches first, so that a promotion doesn't take the place of the role before it.
        pairs = sorted(((_closeness(o, t), o.id, t.id) for o in ours.roles for t in theirs.roles), reverse=True)
        twins: dict[str, str] = {}
        for closeness, our_id, their_id in pairs:
            if (closeness or not ours.is_job) and our_id not in self.matched_roles and their_id not in twins:
                twins[their_id] = our_id
                self.matched_roles.add(our_id)
        for role in theirs.roles:
            self._add_role(
                ours.id, theirs.label, role, next((twin for twin in ours.roles if twin.id == twins.get(role.id)), None)
            )
        if not self.entries[ours.id].roles:
            del self.entries[ours.id]

    def _same_entry(self, theirs: Entry) -> Entry | None:
        name, said = name_gist(theirs.label), _said(theirs)
        kin = [self.entries[entry.id] for entry in self.current.entries if entry.is_job == theirs.is_job]
        named = [entry for entry in kin if name_gist(entry.label) == name or entry.id == self.past.entries.get(name)]
        # "Larkspur" for "Larkspur Freight": another name, with the same start and the same title or lines.
        alike = [
            entry
            for entry in kin
            for ours in entry.roles
            for role in theirs.roles
            if _start_together(ours.period, role.period)
            and (2 * len(said & _said(entry)) > len(said) or _is_short_for(name, name_gist(entry.label)))
        ]
        return max(
            named or alike,
            key=lambda entry: max(_closeness(ours, role) for ours in entry.roles for role in theirs.roles),
            default=None,
        )

    def _add_role(self, entry_id: str, label: str, theirs: Role, ours: Role | None) -> None:
        entry = self.entries[entry_id]
        # In the resume's words, which no answer changes: a difference's key follows from its subject.
        subject = ", ".join(filter(None, [label, theirs.title]))
        if ours and ours.title and theirs.title and gist(ours.title) != gist(theirs.title):
            difference = Difference(f"{label}: title", "They differ.", ours.title, theirs.title, True)
            choice = self.questions.choose(difference)
            ours = {"keep": ours, "take": ours.model_copy(update={"title": theirs.title}), "both": None}[choice]
        if ours is None:
            earlier = self.past.roles.get((entry_id, gist(theirs.title)))
            was_removed = earlier and entry.roles and all(role.id != earlier for role in entry.roles)
            if was_removed and not self.questions.brings_back(f"{label}: role", theirs.title):
                return
            ours = Role(id=self._id(ids.role_id(entry_id, theirs.title)), title=theirs.title, period=theirs.period)
            entry = entry.model_copy(update={"roles": (*entry.roles, ours)})
        detail = self.questions.detail
        dates = detail(f"{subject}: dates", ours.id, format_period(ours.period), format_period(theirs.period))
        role = ours.model_copy(
            update={
                "title": ours.title or theirs.title,
                "period": ours.period if dates == format_period(ours.period) else theirs.period,
                "location": detail(f"{subject}: location", ours.id, ours.location, theirs.location),
                "employment_type": detail(f"{subject}: terms", ours.id, ours.employment_type, theirs.employment_type),
                "skills": self._skills(ours, theirs),
                "facts": (*ours.facts, *self._new_facts(entry, subject, theirs)),
                "notes": (*ours.notes, *self._new_notes(entry, theirs)),
            }
        )
        roles = tuple(role if other.id == role.id else other for other in entry.roles)
        self.entries[entry_id] = entry.model_copy(update={"roles": roles})

    def _skills(self, ours: Role, theirs: Role) -> tuple[str, ...]:
        skills = self.current.profile.skills
        listed = {gist(skill) for group in skills.provable.values() for skill in group}
        listed.update(gist(skill) for entry in self.current.entries for role in entry.roles for skill in role.skills)
        new = [skill for skill in claimable(theirs.skills, skills) if gist(skill) not in map(gist, ours.skills)]
        return (*ours.skills, *(s for s in new if gist(s) in listed or self.questions.admits("Skill", s)))

    def _new_notes(self, entry: Entry, theirs: Role) -> list[Note]:
        known = {gist(note.text) for role in entry.roles for note in role.notes}
        everywhere = {gist(n.text) for other in self.current.entries for role in other.roles for n in role.notes}
        return [
            note.model_copy(update={"id": self._id(ids.note_id(entry.id, note.text))})
            for note in theirs.notes
            if gist(note.text) not in known
            and (gist(note.text) in everywhere or self.questions.admits(f"{entry.label}: note", note.text))
        ]

    def _new_facts(self, entry: Entry, subject: str, theirs: Role) -> list[Fact]:
        printing = [fact for role in entry.roles for fact in role.facts if fact.id in self.facts and not fact.hidden]
        known = {gist(text) for fact in printing for text in (fact.text, fact.wording)}
        # A line that the resume also has word for word is not what another of its lines rewords.
        repeated = {gist(fact.text) for fact in theirs.facts}
        rivals = self.withdrawn | {fact.text: fact for fact in printing if gist(fact.text) not in repeated}
        new_ids: dict[str, str] = {}
        added = []
        for fact in theirs.facts:
            if gist(fact.text) in known:
                self.known_facts.add(fact.id)
            elif self._is_wanted(subject, fact.text, rivals):
                new_ids[fact.id] = self._id(ids.fact_id(entry.id, fact.text))
                added.append(Fact(id=new_ids[fact.id], text=fact.text, follows=new_ids.get(fact.follows or "")))
        return added

    def _is_wanted(self, subject: str, text: str, rivals: Mapping[str, Fact | None]) -> bool:
        """Whether to add the line. If it replaces a fact instead, that is recorded in `self.facts`."""
        words = vocabulary_of(text)
        score, nearest = max(((likeness(words, self.vocabularies[rival]), rival) for rival in rivals), default=(0, ""))
        if score < MIN_LIKENESS and not (nearest and _without_numbers(text) == _without_numbers(nearest)):
            return True
        if (ours := rivals[nearest]) is None:
            return self.questions.brings_back(subject, text)
        choice = self.questions.choose(
            Difference(subject, _cause(ours, nearest, text), ours.text, text, not ours.hidden)
        )
        if choice == "take":
            if self.facts[ours.id].text not in {ours.text, text}:
                # Another line of the resume has replaced it already.
                return True
            self.facts[ours.id] = ours.model_copy(update={"text": text, "wording": "", "hidden": False})
        return choice == "both"

    def finished(self) -> tuple[Entry, ...]:
        def revised(role: Role) -> Role:
            return role.model_copy(update={"facts": tuple(self.facts.get(fact.id, fact) for fact in role.facts)})

        return tuple(
            entry.model_copy(update={"roles": tuple(map(revised, entry.roles))}) for entry in self.entries.values()
        )

    def _id(self, wanted: str) -> str:
        self.taken.add(made := ids.unused_id(wanted, self.taken))
        return made


def _cause(ours: Fact, nearest: str, theirs: str) -> str:
    if ours.hidden:
        return "This line is hidden. Taking the resume's lets it print again."
    if nearest != ours.text:
        return "This line was corrected earlier."
    return "Nearly the same." if _NUMBER.findall(ours.text) == _NUMBER.findall(theirs) else "A number differs."


def _without_numbers(text: str) -> str:
    return _NUMBER.sub("", gist(text))


def _said(entry: Entry) -> set[str]:
    return {gist(fact.text) for role in entry.roles for fact in role.facts}


def _is_short_for(one: str, other: str) -> bool:
    return f"{one} ".startswith(f"{other} ") or f"{other} ".startswith(f"{one} ")


def _closeness(ours: Role, theirs: Role) -> int:
    """0 for different roles. One title in two separate spells is two roles, unless they share a line."""
    shares_a_line = bool({gist(fact.text) for fact in ours.facts} & {gist(fact.text) for fact in theirs.facts})
    same_title = gist(ours.title) == gist(theirs.title) and (_overlap(ours.period, theirs.period) or shares_a_line)
    return 4 * same_title + 2 * _start_together(ours.period, theirs.period) + shares_a_line


def _start_together(one: Period, other: Period) -> bool:
    if not (one.start and other.start):
        return False
    months = {one.start.month, other.start.month} - {None}
    return one.start.year == other.start.year and len(months) < 2


def _overlap(one: Period, other: Period) -> bool:
    def is_before(end: Month | None, start: Month | None) -> bool:
        return bool(end and start and (end.year, end.month or 12) < (start.year, start.month or 1))

    return not (is_before(one.end, other.start) or is_before(other.end, one.start))
