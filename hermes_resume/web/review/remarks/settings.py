"""Remarks that set values of the profile or the policy."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, ClassVar, get_args

from django import forms
from django.utils.text import get_text_list

from feedback.models import Feedback
from hermes_resume.web.forms import LineField, LinesField
from hermes_resume.web.review.remarks.base import RemarkForm
from pool.edits import Edit, SetPolicy, SetProfile
from pool.schema.inputs import Inputs
from pool.schema.profile import Seniority


class SettingsForm(RemarkForm):
    """Each field is named for a path in the profile or the policy, with `__` for a dot."""

    part: ClassVar[str] = "profile"
    edits_in_place = True

    def stored(self, name: str, inputs: Inputs) -> Any:
        return reduce(getattr, name.split("__"), getattr(inputs, self.part))

    def prepare(self) -> None:
        for name, field in self.fields.items():
            field.initial = self.stored(name, self.subject.inputs)

    def changed(self) -> list[str]:
        def same(name: str) -> bool:
            value, stored = self.cleaned_data[name], self.stored(name, self.inputs)
            # Checkboxes give a list, in the order of the page.
            return set(value) == set(stored) if isinstance(value, list) else bool(value == stored)

        return [name for name in self.cleaned_data if not same(name)]

    def check(self) -> None:
        if not self.changed():
            raise forms.ValidationError("Change something first: these are the values as they stand.")

    def edits(self) -> Sequence[Edit]:
        setter = SetProfile if self.part == "profile" else SetPolicy
        return [setter(field=name.replace("__", "."), value=self.cleaned_data[name]) for name in self.changed()]

    def comment(self) -> str:
        return f"Change the {get_text_list([str(self[name].label).lower() for name in self.changed()], 'and')}"


class FixHeader(SettingsForm):
    slug = "header"
    title = "Something here is wrong"
    target = Feedback.Target.PROFILE
    name = LineField(max_length=200)
    headline = LineField(max_length=200, required=False)
    location = LineField(max_length=200, required=False)
    email = LineField(max_length=200, required=False)
    phone = LineField(max_length=200, required=False)
    links = LinesField(rows=2, help_text="One a line.")


class FixSummary(SettingsForm):
    slug = "summary"
    title = "Change the summary"
    target = Feedback.Target.PROFILE
    summary = LineField(rows=5, required=False, help_text="Leave it empty to print none.")


class FixSearch(SettingsForm):
    slug = "search"
    title = "Wrong place, level or role"
    explanation = "Changes what the candidate is looking for."
    target = Feedback.Target.PROFILE
    target_roles = LinesField(label="Roles wanted", rows=4, help_text="One a line.")
    excluded_roles = LinesField(label="Roles not wanted", help_text="One a line.")
    seniority = forms.MultipleChoiceField(
        label="Levels",
        required=False,
        choices=[(level, level.capitalize()) for level in get_args(Seniority)],
        widget=forms.CheckboxSelectMultiple,
    )
    search__places = LinesField(label="Places", help_text="For on-site and hybrid jobs. One a line; none for anywhere.")


class FixGate(SettingsForm):
    slug = "gate"
    title = "It should, or shouldn't, have been held"
    explanation = "The checks on truth and legibility can't be turned off."
    target = Feedback.Target.GATE
    part = "policy"
    gate__min_lines = forms.IntegerField(label="Fewest lines on a resume", min_value=0, max_value=100)
    gate__max_gaps = forms.IntegerField(
        label="Most gaps allowed", min_value=0, required=False, help_text="Empty for any."
    )
    page__pages = forms.TypedChoiceField(
        label="Length",
        choices=[("automatic", "Automatic"), (1, "One page"), (2, "Two pages")],
        coerce=lambda chosen: int(chosen) if chosen.isdigit() else chosen,
    )
