from typing import Any

from django import forms

from hermes_resume.web.forms.fields import LineField


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class ReasonForm(Form):
    reason = LineField(rows=2, required=False, label="Reason (optional)")
