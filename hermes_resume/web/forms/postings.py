from django import forms

from hermes_resume.engine.posting_files import SUFFIXES
from hermes_resume.engine.values.posting import EMPTY_PAGE, MAX_POSTING_LENGTH, Posting, is_empty_page
from hermes_resume.sources.boards.watching import DEFAULT_HOURS, MOST_HOURS
from hermes_resume.sources.fetching import MAX_LINK_LENGTH
from hermes_resume.sources.models import EMPLOYER_LENGTH, FILTER_LENGTH
from hermes_resume.sources.uploads import MAX_ROWS, MAX_UPLOAD_MEGABYTES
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


class NewJobForm(PastedPostingForm):
    job_description = forms.CharField(
        label="The posting's text, or a link to it",
        max_length=MAX_POSTING_LENGTH,
        widget=forms.Textarea({"rows": 10, "autofocus": True}),
        help_text="A link alone is fetched. Otherwise paste all of the posting, as plain text, Markdown or HTML.",
    )

    def labels(self) -> dict[str, str]:
        return {name: typed for name, typed in self.cleaned_data.items() if typed and name != "job_description"}


class JobDetailsForm(Form):
    title = forms.CharField(label="Job title", max_length=2000, required=False)
    company_name = forms.CharField(label="Company", max_length=2000, required=False)
    location = forms.CharField(label="Location", max_length=2000, required=False)
    source_url = forms.CharField(
        label="Link", max_length=2000, required=False, widget=forms.TextInput({"inputmode": "url"})
    )


class PostingFileForm(Form):
    file = forms.FileField(
        label="Postings file",
        widget=forms.FileInput({"accept": ",".join(SUFFIXES)}),
        help_text=(
            "One posting as .txt, .md or .html, or many as .csv or .jsonl. A spreadsheet needs a “description” column, "
            f"and may have title, company and location. Up to {MAX_ROWS:,} postings and {MAX_UPLOAD_MEGABYTES} MB."
        ),
    )


class BoardSettingsForm(Form):
    employer = forms.CharField(
        label="Employer's name (optional)",
        max_length=EMPLOYER_LENGTH,
        required=False,
        help_text="As a letter should spell it. Lever and Ashby give only the name in the board's address.",
    )
    title_filter = forms.CharField(
        label="Job titles (optional)",
        max_length=FILTER_LENGTH,
        required=False,
        help_text="Such as “data engineer, analyst, -intern”. A minus leaves titles out. Empty takes every job.",
    )
    every_hours = forms.IntegerField(
        label="Hours between checks", min_value=1, max_value=MOST_HOURS, initial=DEFAULT_HOURS
    )


class NewBoardForm(BoardSettingsForm):
    field_order = ["url"]
    url = forms.CharField(
        label="The board's address",
        max_length=MAX_LINK_LENGTH,
        help_text="Such as job-boards.greenhouse.io/NAME, jobs.lever.co/NAME or jobs.ashbyhq.com/NAME.",
    )
