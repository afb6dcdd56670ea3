from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm, UsernameField
from django.contrib.auth.models import User

from hermes_resume.accounts.models import Role, Scope
from hermes_resume.web.forms import Form, LineField, LinesField
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile

ROLES = {
    Role.REVIEWER: "Reviewer: reads resumes, adds postings and proposes changes",
    Role.OPERATOR: "Operator: also approves changes, edits the set-up and manages people",
}
SCOPES = {
    Scope.INGEST: "Ingest: only sends postings and logs, as a scraper does",
    Scope.REVIEW: "Review: also reads resumes and gives feedback",
    Scope.OPERATE: "Operate: also approves and edits",
}


def _tidy_passwords(form: forms.BaseForm, first: str, second: str) -> None:
    form.label_suffix = ""
    form.fields[first].help_text = "At least 10 characters."
    form.fields[second].help_text = ""


class NewAccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        field_classes = {"username": UsernameField}
        help_texts = {"username": "Shown beside your remarks and edits. No spaces."}
        widgets = {"username": forms.TextInput({"autocomplete": "username"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _tidy_passwords(self, "password1", "password2")


class ChangePasswordForm(PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _tidy_passwords(self, "new_password1", "new_password2")


class ResetPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _tidy_passwords(self, "new_password1", "new_password2")


class RoleForm(Form):
    role = forms.ChoiceField(choices=ROLES, initial=Role.REVIEWER, widget=forms.RadioSelect, label="Their role")


class InvitationForm(RoleForm):
    name = LineField(max_length=100, required=False, label="Who is it for? (optional)")
    field_order = ["name", "role"]


class KeyForm(Form):
    name = LineField(max_length=100, label="What is it for?", help_text="Such as “Job board scraper”.")

    def __init__(self, data: Any, scopes: list[Scope]) -> None:
        super().__init__(data)
        self.fields["scope"] = forms.ChoiceField(
            choices={scope: SCOPES[scope] for scope in scopes},
            initial=Scope.INGEST,
            widget=forms.RadioSelect,
            label="What it may do",
        )


class NewCandidateForm(Form):
    name = LineField(max_length=200, label="Full name", help_text="As it should stand at the top of a resume.")
    target_roles = LinesField(
        label="Roles wanted",
        longest=200,
        help_text="One a line, such as “Registered Nurse”. Postings for other kinds of work are skipped.",
    )
    email = forms.EmailField(required=False)
    phone = LineField(max_length=50, required=False, widget=forms.TelInput)
    location = LineField(max_length=200, required=False, label="City")

    def inputs(self) -> Inputs:
        return Inputs(profile=Profile(**self.cleaned_data))
