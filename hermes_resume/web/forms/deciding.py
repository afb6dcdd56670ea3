from django import forms

from hermes_resume.web.forms.base import Form
from hermes_resume.web.forms.fields import LineField


class ReplyForm(Form):
    summary = LineField(rows=2, label="Your reply")


class RevisionPairForm(Form):
    def __init__(self, data: dict[str, object], *, newest: int) -> None:
        super().__init__(data)
        for name, label in (("old", "From revision"), ("new", "To revision")):
            self.fields[name] = forms.IntegerField(label=label, min_value=1, max_value=newest)
