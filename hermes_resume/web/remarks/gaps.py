"""Remarks on what the evidence lacks."""

from collections.abc import Sequence
from functools import cached_property

from django import forms

from feedback.models import Feedback
from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.select.limits import Limits
from hermes_resume.web.forms.fields import DATES_HELP, LineField, PeriodField
from hermes_resume.web.remarks.base import RemarkForm, Subject
from pool import ids
from pool.edits import AddEntry, AddFact, AddTerm, AddToProfile, Edit, RemoveFromProfile, apply
from pool.schema.evidence import Entry, Fact, Role

FACT_HELP = "One true sentence that names the skill, with a number if there is one."


def _bars(subject: Subject) -> list[str]:
    """The skills never to claim that keep the selected requirement a gap, whatever the evidence."""
    if subject.kind != "requirement" or subject.is_met_requirement:
        return []
    naming, wanted = Naming(subject.inputs.policy.terms), subject.requirement
    keys = set(map(naming.key, wanted.names))
    if wanted.kind == "practice":
        keys = keys.union(*map(naming.broader, wanted.names))
    return [skill for skill in subject.inputs.profile.skills.never_claim if naming.key(skill) in keys]


class EvidenceForm(RemarkForm):
    """Adds a fact, in `text`. One that named a barred skill would be approved and then never print."""

    repeats = True
    target = Feedback.Target.POOL

    def prepare(self) -> None:
        if bars := _bars(self.subject):
            self.fields["lift"] = forms.MultipleChoiceField(
                label="The profile says never to claim this",
                choices=[(skill, f"Lift the bar on {skill}") for skill in bars],
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": "While the bar stands, no resume can show this. Tick it to lift it."},
            )

    def lifts(self) -> list[Edit]:
        lifted = dict.fromkeys(self.cleaned_data.get("lift", ()))
        return [RemoveFromProfile(field="skills.never_claim", value=skill) for skill in lifted]

    def and_lifts(self) -> str:
        return "".join(f", and lift the bar on {skill}" for skill in self.cleaned_data.get("lift", ()))

    def check(self) -> None:
        if skill := Limits(apply(self.lifts(), self.inputs)).barred_skill(self.cleaned_data["text"]):
            self.add_error("text", f"This would never print: the profile says never to claim {skill}.")


class AddEvidence(EvidenceForm):
    slug = "add-fact"
    title = "I have done this"
    role = forms.ChoiceField(label="Where")
    text = LineField(label="What was done", help_text=FACT_HELP, rows=3)
    group = forms.ChoiceField(label="Also list it among the skills", required=False)

    def prepare(self) -> None:
        super().prepare()
        inputs, wanted = self.inputs, self.subject.requirement
        places = [(role.id, entry.label, role.title) for entry in inputs.entries for role in entry.roles]
        # The first is chosen already, so it should be the likeliest: the job at the top of the resume.
        rank = {role: n for n, role in enumerate(dict.fromkeys(line.role for line in self.subject.report.lines))}
        jobs = {role.id for entry in inputs.entries if entry.type == "work_experience" for role in entry.roles}
        places.sort(key=lambda place: (place[0] not in jobs, rank.get(place[0], len(rank))))
        self.offer("role", [(role_id, " · ".join(filter(None, names))) for role_id, *names in places])
        groups = inputs.profile.skills.provable
        self.offer("group", [("", "No"), *((group, f"Under {group}") for group in groups)])
        is_listed = any(wanted.names[0] in group for group in groups.values())
        if wanted.standing != "gap" or len(wanted.names) > 1 or is_listed:
            del self.fields["group"]

    def is_offered(self) -> bool:
        return bool(self.subject.inputs.entries)

    def edits(self) -> Sequence[Edit]:
        edits: list[Edit] = [AddFact(role=self.cleaned_data["role"], text=self.cleaned_data["text"])]
        if group := self.cleaned_data.get("group"):
            edits.append(AddToProfile(field=f"skills.provable.{group}", value=self.subject.requirement.names[0]))
        return [*edits, *self.lifts()]

    def comment(self) -> str:
        return f"Add evidence of {self.subject.requirement.label}{self.and_lifts()}"


class AddMissingEntry(EvidenceForm):
    slug = "add-entry"
    title = "A job or project is missing"
    name = LineField(label="Employer or project", max_length=200)
    job_title = LineField(label="Job title", max_length=200, required=False, help_text="Empty for a project.")
    period = PeriodField(help_text=DATES_HELP)
    text = LineField(label="What was done", help_text=FACT_HELP, rows=3)

    def edits(self) -> Sequence[Edit]:
        name, title = self.cleaned_data["name"], self.cleaned_data["job_title"]
        entry_id = ids.unused_id(ids.entry_id(name), {entry.id for entry in self.subject.inputs.entries})
        fact = Fact(id=ids.fact_id(entry_id, self.cleaned_data["text"]), text=self.cleaned_data["text"])
        roles = (Role(id=ids.role_id(entry_id, title), title=title, period=self.cleaned_data["period"], facts=(fact,)),)
        if title:
            entry = Entry(id=entry_id, type="work_experience", company=name, roles=roles)
        else:
            entry = Entry(id=entry_id, type="personal_project", name=name, roles=roles)
        return [AddEntry(entry=entry), *self.lifts()]

    def comment(self) -> str:
        return f"Add {self.cleaned_data['name']}{self.and_lifts()}"


class SameSkill(RemarkForm):
    slug = "same-skill"
    title = "It's another name for a skill that I have"
    target = Feedback.Target.PREFILTER
    skill = forms.ChoiceField(label="The same as")

    @cached_property
    def obstacle(self) -> str:
        if bars := _bars(self.subject):
            return f"The profile says never to claim {bars[0]}, so this would bar your other skill too."
        return ""

    def skills(self) -> list[str]:
        return [skill for group in self.subject.inputs.profile.skills.provable.values() for skill in group]

    def prepare(self) -> None:
        self.offer("skill", [("", "Choose a skill"), *((skill, skill) for skill in self.skills())])

    def is_offered(self) -> bool:
        wanted = self.subject.requirement
        return wanted.standing == "gap" and len(wanted.names) == 1 and bool(self.skills())

    def edits(self) -> Sequence[Edit]:
        return [AddTerm(name=self.cleaned_data["skill"], aliases=self.subject.requirement.names)]

    def comment(self) -> str:
        return f"Read {self.subject.requirement.label} as {self.cleaned_data['skill']}"
