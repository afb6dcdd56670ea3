"""Barring a skill that the resume lists."""

from collections.abc import Sequence
from functools import cached_property

from feedback.models import Feedback
from hermes_resume.engine.match.naming import Naming
from hermes_resume.engine.select.limits import Limits, names
from hermes_resume.web.forms import LineField
from hermes_resume.web.review.remarks.base import RemarkForm
from pool.edits import AddToProfile, Edit, RemoveFromProfile, SetProfile, apply

# These print on every resume, so one that still named the skill would hold them all.
_ALWAYS_PRINTED = ("headline", "summary")


class CannotClaim(RemarkForm):
    slug = "cannot-claim"
    title = "I can't claim this"
    explanation = "Takes it off the skills list, and keeps every line that mentions it off the page."
    target = Feedback.Target.PROFILE

    @cached_property
    def obstacle(self) -> str:
        if self.subject.id in self.inputs.profile.skills.never_claim:
            return f"{self.subject.id} is among the skills never to claim already. Rerun the job to take it off."
        listed = self.subject.report.resume.skills if self.subject.report.resume else ()
        return "" if any(self.subject.id in group.skills for group in listed) else "This resume lists no such skill."

    def bar(self) -> Edit:
        return AddToProfile(field="skills.never_claim", value=self.subject.id)

    def is_named_in(self, text: str) -> bool:
        return any(names(text, spelling) for spelling in Naming(self.inputs.policy.terms).spellings(self.subject.id))

    def prepare(self) -> None:
        profile, skill = self.inputs.profile, self.subject.id
        for name in _ALWAYS_PRINTED:
            if self.is_named_in(text := getattr(profile, name)):
                self.fields[name] = LineField(label=f"The {name}, without {skill}", initial=text, rows=3)
        for held in filter(self.is_named_in, dict.fromkeys(held.name for held in profile.certifications)):
            is_left_off = Limits(apply([self.bar()], self.inputs)).bars_certificate(held)
            fate = "is left off too" if is_left_off else "still prints, under its own name"
            self.explanation += f" The certificate “{held}” {fate}."

    def check(self) -> None:
        for name, text in list(self.cleaned_data.items()):
            if self.is_named_in(text):
                self.add_error(name, f"This prints on every resume. Rewrite it without {self.subject.id}.")

    def edits(self) -> Sequence[Edit]:
        profile, skill = self.inputs.profile, self.subject.id
        lists = {f"skills.provable.{name}": group for name, group in profile.skills.provable.items()}
        lists["languages"] = profile.languages
        letters = filter(self.is_named_in, profile.credentials)
        return [
            *(RemoveFromProfile(field=field, value=skill) for field, listed in lists.items() if skill in listed),
            *(RemoveFromProfile(field="credentials", value=held) for held in letters),
            *(SetProfile(field=name, value=text) for name, text in self.cleaned_data.items()),
            self.bar(),
        ]

    def comment(self) -> str:
        return f"Stop claiming {self.subject.id}"
