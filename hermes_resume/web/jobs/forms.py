"""The forms for listing, adding, correcting and tracking jobs, and for boards."""

from datetime import date
from typing import Any
from uuid import UUID

from django import forms
from django.core.validators import URLValidator
from django.utils import timezone

from feedback.reviews.bulk import Action
from hermes_resume.engine.posting.files.reading import SUFFIXES
from hermes_resume.engine.values.posting import EMPTY_PAGE, MAX_POSTING_LENGTH, Posting, is_empty_page
from hermes_resume.jobs.boards.watching import DEFAULT_HOURS, MOST_HOURS
from hermes_resume.jobs.fetching import MAX_LINK_LENGTH
from hermes_resume.jobs.links import is_link
from hermes_resume.jobs.listing import NOT_APPLIED
from hermes_resume.jobs.models import EMPLOYER_LENGTH, FILTER_LENGTH, WAITING, Review, Shelf, Stage
from hermes_resume.jobs.uploads import MAX_ROWS, MAX_UPLOAD_MEGABYTES
from hermes_resume.runs.models import Run
from hermes_resume.runs.out_of_date import out_of_date_runs
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import PAGE_SIZE
from pool.schema.base import MAX_TEXT_LENGTH

_RESUMES_OFFERED = 20
NO_RESUME = "none"


def _choice(*choices: tuple[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(choices=choices, required=False)


class IdsField(forms.Field):
    """The ids of at most a page of rows."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[UUID]:
        if len(value or ()) > PAGE_SIZE:
            raise forms.ValidationError(f"Choose at most {PAGE_SIZE} jobs at a time.")
        return [forms.UUIDField().clean(item) for item in value or ()]


class JobFilterForm(Form):
    search = forms.CharField(
        required=False, max_length=200, widget=forms.SearchInput({"placeholder": "Title, company or place"})
    )
    status = _choice(("", "Any"), (WAITING, "Waiting"), *Run.Status.choices)
    review = _choice(("", "Any"), *Review.choices)
    stage = _choice(("", "Any"), (NOT_APPLIED, "Not applied"), *Stage.choices)
    order = _choice(("", "Newest"), ("oldest", "Oldest"), ("fit", "Best fit"))
    shelf = forms.ChoiceField(choices=Shelf.choices, required=False, widget=forms.HiddenInput)


class ShownJobsForm(Form):
    """What an open list asks about: its jobs, when it was drawn, and a digest of how they stood."""

    job = IdsField(required=False)
    since = forms.DateTimeField()
    seen = forms.CharField(required=False)


class BulkForm(Form):
    action = forms.ChoiceField(choices=Action.choices)
    job = IdsField(error_messages={"required": "Tick the jobs first, then choose what to do with them."})
    # The run on show in each row, ticked or not.
    run = IdsField(required=False)
    # The jobs on show that had none.
    waiting = IdsField(required=False)


class _DatedForm(Form):
    on = forms.DateField(label="Date", initial=timezone.localdate, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    note = forms.CharField(
        label="Note (optional)", required=False, max_length=MAX_TEXT_LENGTH, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, auto_id="step-%s", **kwargs)

    def clean_on(self) -> date:
        on: date = self.cleaned_data["on"]
        if not 2000 <= on.year <= timezone.localdate().year + 1:
            raise forms.ValidationError(f"Check the year: this says {on.year}.")
        return on


class StepForm(_DatedForm):
    stage = forms.ChoiceField(label="What happened", choices=Stage.choices[1:])
    field_order = ["stage"]


class ApplicationForm(_DatedForm):
    def __init__(self, data: Any, run: Run, **initial: Any) -> None:
        """Offers the job's newest ready resumes, and always the one on show and the one on record as sent."""
        runs = Run.objects.filter(posting__in=run.posting.text_ids())
        ready = runs.filter(status=Run.Status.READY).defer("report_json").order_by("-created_at")
        offered = [*ready.filter(pk__in=[run.id, run.posting.sent_run_id]), *ready[:_RESUMES_OFFERED]]
        self._runs = {str(resume.id): resume for resume in offered}
        sent = run.posting.sent_run_id if run.posting.stage else run.id
        super().__init__(data, initial={"sent": str(sent) if str(sent) in self._runs else NO_RESUME, **initial})
        out_of_date = out_of_date_runs([resume.id for resume in offered])
        choices = [
            (key, _resume_label(resume, run) + (" (out of date)" if resume.id in out_of_date else ""))
            for key, resume in self._runs.items()
        ]
        self.fields["sent"] = forms.ChoiceField(label="Resume sent", choices=[*choices, (NO_RESUME, "None from here")])
        self.order_fields(["sent"])

    def clean_sent(self) -> Run | None:
        return self._runs.get(self.cleaned_data["sent"])


def removed_step_key(run_id: UUID) -> str:
    """Where the session holds a removed step's form, until the run's page offers it as Undo."""
    return f"removed-step-{run_id}"


def _resume_label(resume: Run, on_show: Run) -> str:
    made = f"{timezone.localtime(resume.created_at):%d %b %Y, %H:%M:%S}"
    return f"This one, made {made}" if resume == on_show else f"The one made {made}"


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
    source_url = forms.CharField(
        label="The page that the text is from (optional)",
        max_length=MAX_LINK_LENGTH,
        required=False,
        widget=forms.URLInput,
        validators=[URLValidator(["http", "https"], message="Give an address that starts with https:// or http://.")],
        help_text="Kept with the job, so that you can go back and apply. It isn't fetched.",
    )

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("source_url") and is_link(self.cleaned_data.get("job_description", "")):
            message = "This is only a link. Paste the posting's text, or empty the page's address to have it fetched."
            self.add_error("job_description", message)
        return self.cleaned_data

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
