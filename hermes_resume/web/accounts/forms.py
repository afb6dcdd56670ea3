"""Django's password forms, with shorter help."""

from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm, UserCreationForm, UsernameField
from django.contrib.auth.models import User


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
