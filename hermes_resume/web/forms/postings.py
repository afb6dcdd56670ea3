from django import forms

from hermes_resume.engine.values.posting import EMPTY_PAGE, MAX_POSTING_LENGTH, Posting, is_empty_page
from hermes_resume.web.forms.base import Form


class PastedPostingForm(Form):
    job_description = forms.CharField(
        label="The posting's text",
        max_length=MAX_POSTING_LENGTH,
        widget=forms.Textarea({"rows": 14, "autofocus": True}),
        help_text="Paste all of it. Plain text, Markdown and HTML all work.",
    )
    title = forms.CharField(label="Job title (optional)", max_length=300, required=False)
    company_name = forms.CharField(label="Company (optional)", max_length=300, required=False)
    location = forms.CharField(label="Location (optional)", max_length=300, required=False)

    def clean_job_description(self) -> str:
        text: str = self.cleaned_data["job_description"]
        if is_empty_page(text):
            raise forms.ValidationError(EMPTY_PAGE)
        return text

    def posting(self) -> Posting:
        return Posting(**self.cleaned_data, source="pasted")
