from typing import Any

from django import forms
from django.utils.text import Truncator

from feedback.judging.scenario import Expectation
from hermes_resume.web.forms.base import Form
from hermes_resume.web.forms.postings import PastedPostingForm
from pool.schema.inputs import Inputs

MAX_IMPORT_BYTES = 20_000_000
ABSENT_FACT = "A fact that isn't in the evidence now"


class ExpectationForm(Form):
    decision = forms.ChoiceField(
        label="This job should",
        choices=[("pass", "Get a resume"), ("skip", "Be skipped")],
        initial="pass",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, inputs: Inputs, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        facts = [(placed.fact.id, Truncator(placed.fact.text).chars(140)) for placed in inputs.placed_facts()]
        # Without a box of its own, a wish for a fact that is waiting for approval would be lost on saving.
        absent = {*self.initial.get("shows", ()), *self.initial.get("omits", ())}.difference(dict(facts))
        facts += [(fact, ABSENT_FACT) for fact in sorted(absent)]
        for name, label in (("shows", "Its resume should show"), ("omits", "Its resume should leave out")):
            self.fields[name] = forms.MultipleChoiceField(
                label=label, required=False, choices=facts, widget=forms.CheckboxSelectMultiple
            )

    def clean(self) -> None:
        shows, omits = (set(self.cleaned_data.get(name, ())) for name in ("shows", "omits"))
        if shows & omits:
            raise forms.ValidationError("A fact can't be both shown and left out.")
        if (shows or omits) and self.cleaned_data.get("decision") == "skip":
            raise forms.ValidationError("A skipped job has no resume. Untick the facts, or let it get one.")

    def expectation(self) -> Expectation:
        return Expectation.model_validate({name: self.cleaned_data[name] for name in ("decision", "shows", "omits")})


class NewScenarioForm(ExpectationForm, PastedPostingForm):
    def posting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in PastedPostingForm.base_fields]


class ImportForm(Form):
    file = forms.FileField(
        label="Scenarios file",
        help_text="JSON Lines, as an export writes them. A posting that is here already takes the file's expectation, "
        "and is restored if it was retired.",
        widget=forms.FileInput({"accept": ".jsonl"}),
    )

    def clean_file(self) -> Any:
        if self.cleaned_data["file"].size > MAX_IMPORT_BYTES:
            raise forms.ValidationError(f"Import up to {MAX_IMPORT_BYTES // 1_000_000} MB at a time.")
        return self.cleaned_data["file"]
