"""Remarks on what the evidence lacks."""

from collections.abc import Sequence
from functools import cached_property

from django import forms

from feedback.models import Feedback
from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.select.limits import Limits
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.language.likeness import available_likeness, likeness_named
from hermes_resume.web.forms import DATES_HELP, LineField, PeriodField
from hermes_resume.web.review.remarks.answers import printable_facts
from hermes_resume.web.review.remarks.base import RemarkForm, Subject
from pool import ids
from pool.edits import AddEntry, AddFact, AddTerm, AddToProfile, AnswerAsk, Edit, RemoveFromProfile, apply, bind
from pool.schema.evidence import Entry, Fact, Role

FACT_HELP = "One true sentence, with its size or its result if there is one."
# A new line this like one in the pool is probably that line again. The person is asked, so a wrong guess costs a click.
_TWINS = 0.75
_BOTH = "both"


def _unproven(subject: Subject) -> list[Requirement]:
    """The skills that the selected ask names, and the evidence doesn't."""
    if subject.kind != "ask" or subject.asked.ask.answer == "met":
        return []
    return [wanted for wanted in subject.asked.requirements if wanted.standing == "gap"]


def _unproven_names(subject: Subject) -> list[str]:
    """Leaves out a choice such as "Java or Go", which doesn't say which of them the person has."""
    return [wanted.names[0] for wanted in _unproven(subject) if len(wanted.names) == 1]


def _bars(subject: Subject) -> list[str]:
    """The skills never to claim that stand in the selected ask's way, whatever the evidence."""
    naming = Naming(subject.inputs.policy.terms)
    keys: set[str] = set()
    for wanted in _unproven(subject):
        keys.update(map(naming.key, wanted.names))
        if wanted.kind == "practice":
            keys.update(*map(naming.broader, wanted.names))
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
                # Otherwise the new line may show another part of the ask.
                required=len(bars) >= len(self.subject.asked.requirements),
                error_messages={"required": "While the bar stands, no resume can show this. Tick it to lift it."},
            )

    def is_offered(self) -> bool:
        return self.subject.kind != "ask" or not self.subject.asked.ask.is_personal

    def answered_by(self, fact_id: str) -> list[Edit]:
        return [AnswerAsk(ask=self.subject.asked.ask.quote, facts=(fact_id,))] if self.subject.kind == "ask" else []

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
    title = "I have done this: write a new line"
    button = "Add this line"
    role = forms.ChoiceField(label="Where")
    text = LineField(label="What was done", help_text=FACT_HELP, rows=3)
    group = forms.ChoiceField(label="Also list it among the skills", required=False)

    def prepare(self) -> None:
        super().prepare()
        inputs, names = self.inputs, _unproven_names(self.subject)
        places = [(role.id, entry.label, role.title) for entry in inputs.entries for role in entry.roles]
        # The first is chosen already, so it should be the likeliest: the job at the top of the resume.
        rank = {role: n for n, role in enumerate(dict.fromkeys(line.role for line in self.subject.report.lines))}
        jobs = {role.id for entry in inputs.entries if entry.type == "work_experience" for role in entry.roles}
        places.sort(key=lambda place: (place[0] not in jobs, rank.get(place[0], len(rank))))
        self.offer("role", [(role_id, " · ".join(filter(None, words))) for role_id, *words in places])
        groups = inputs.profile.skills.provable
        self.offer("group", [("", "No"), *((group, f"Under {group}") for group in groups)])
        if len(names) == 1 and not any(names[0] in group for group in groups.values()):
            self.fields["group"].label = f"Also list {names[0]} among the skills"
        else:
            del self.fields["group"]
        if twin := self._twin():
            ask_again = "You have a line much like this. Choose whether to use it."
            self.fields["twin"] = forms.ChoiceField(
                label="Which line",
                choices=[(twin.id, f"Use the one that I have: {twin.text}"), (_BOTH, "Mine is different: add it")],
                widget=forms.RadioSelect,
                error_messages={"required": ask_again, "invalid_choice": ask_again},
            )

    def _twin(self) -> Fact | None:
        if not (text := self.data.get("text", "").strip()):
            return None
        likeness = likeness_named(available_likeness())
        facts = (placed.fact for placed in printable_facts(self.inputs).values())
        closest = max(facts, key=lambda fact: likeness.between(text, fact.text), default=None)
        return closest if closest and likeness.between(text, closest.text) >= _TWINS else None

    def is_offered(self) -> bool:
        return super().is_offered() and bool(self.subject.inputs.entries)

    def edits(self) -> Sequence[Edit]:
        edits: list[Edit] = []
        if (fact_id := self.cleaned_data.get("twin", _BOTH)) == _BOTH:
            addition = AddFact(role=self.cleaned_data["role"], text=self.cleaned_data["text"])
            (bound,) = bind([addition], self.inputs)
            assert isinstance(bound, AddFact)
            fact_id = bound.item().id
            edits.append(addition.changed(id=fact_id))
        if group := self.cleaned_data.get("group"):
            edits.append(AddToProfile(field=f"skills.provable.{group}", value=_unproven_names(self.subject)[0]))
        return [*edits, *self.lifts(), *self.answered_by(fact_id)]

    def comment(self) -> str:
        return f"Add evidence of “{self.subject.asked.ask.quote}”{self.and_lifts()}"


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
        return [AddEntry(entry=entry), *self.lifts(), *self.answered_by(fact.id)]

    def comment(self) -> str:
        return f"Add {self.cleaned_data['name']}{self.and_lifts()}"


class SameSkill(RemarkForm):
    slug = "same-skill"
    title = "It's another name for a skill that I have"
    target = Feedback.Target.PREFILTER
    name = forms.ChoiceField(label="The posting's name for it")
    skill = forms.ChoiceField(label="The same as")

    @cached_property
    def obstacle(self) -> str:
        if bars := _bars(self.subject):
            return f"The profile says never to claim {bars[0]}, so this would bar your other skill too."
        return ""

    def skills(self) -> list[str]:
        return [skill for group in self.subject.inputs.profile.skills.provable.values() for skill in group]

    def prepare(self) -> None:
        self.offer("name", [(name, name) for name in _unproven_names(self.subject)])
        self.offer("skill", [("", "Choose a skill"), *((skill, skill) for skill in self.skills())])

    def is_offered(self) -> bool:
        return bool(_unproven_names(self.subject) and self.skills())

    def edits(self) -> Sequence[Edit]:
        return [AddTerm(name=self.cleaned_data["skill"], aliases=(self.cleaned_data["name"],))]

    def comment(self) -> str:
        return f"Read {self.cleaned_data['name']} as {self.cleaned_data['skill']}"
