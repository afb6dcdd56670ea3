from typing import Any

from django import forms

from feedback.models import Proposal
from hermes_resume.web.forms import Form, LineField, ReasonForm


class DecisionForm(ReasonForm):
    def __init__(self, proposal: Proposal, data: Any = None) -> None:
        super().__init__(data)
        if proposal.kind == Proposal.Kind.TUNING:
            self.fields["reason"].label = "Reason (needed to approve it, unless the final test confirms a gain)"


class ReplyForm(Form):
    summary = LineField(rows=2, label="Your reply")


class RevisionPairForm(Form):
    def __init__(self, data: dict[str, object], *, newest: int) -> None:
        super().__init__(data)
        for name, label in (("old", "From revision"), ("new", "To revision")):
            self.fields[name] = forms.IntegerField(label=label, min_value=1, max_value=newest)
