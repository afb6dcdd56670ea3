"""The fields and forms that several parts of the site use."""

from typing import Any

from django import forms

from feedback.reviews.remarks import MAX_COMMENT_LENGTH
from pool.errors import UserError
from pool.periods import format_period, parse_period, refuse_month_or_years
from pool.schema.base import MAX_TEXT_LENGTH, one_line
from pool.schema.evidence import Period

DATES_HELP = "Such as Mar 2021 – Present."


def text_widget(rows: int) -> forms.Widget:
    return forms.Textarea({"rows": rows}) if rows else forms.TextInput()


def lines_in(text: str) -> list[str]:
    return list(filter(None, map(one_line, text.splitlines())))


def read_period(text: str) -> Period:
    refuse_month_or_years(text)
    return parse_period(text)


class LineField(forms.CharField):
    """Text with no line breaks. With `rows`, it is typed in a box of that height."""

    def __init__(self, *, rows: int = 0, **options: Any) -> None:
        super().__init__(**{"max_length": MAX_TEXT_LENGTH, "widget": text_widget(rows), **options})

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


class LinesField(forms.CharField):
    """A list, typed one item a line: items such as "New York, NY" hold commas."""

    def __init__(self, *, rows: int = 3, longest: int = MAX_TEXT_LENGTH, **options: Any) -> None:
        super().__init__(required=False, max_length=20_000, widget=text_widget(rows), **options)
        self.longest = longest

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple | list) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = lines_in(super().clean(value))
        if any(len(line) > self.longest for line in lines):
            raise forms.ValidationError(f"Put one on each line, in at most {self.longest:,} characters.")
        return tuple(dict.fromkeys(lines))


class PeriodField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label="Dates", required=False, max_length=100, **options)

    def prepare_value(self, value: Any) -> Any:
        return format_period(value) if isinstance(value, Period) else value

    def clean(self, value: Any) -> Period:
        text = super().clean(value)
        # Showing a period can round it, so an untouched one is kept as it was.
        if isinstance(self.initial, Period) and text == format_period(self.initial):
            return self.initial
        try:
            return read_period(text)
        except UserError as error:
            raise forms.ValidationError(str(error)) from error


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class ReasonForm(Form):
    reason = LineField(rows=2, required=False, label="Reason (optional)")


class RatingForm(Form):
    rating = forms.TypedChoiceField(
        label="How good is it, from 1 to 5?",
        choices=[(stars, str(stars)) for stars in range(1, 6)],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect({"class": "inline-choices"}),
    )
    comment = forms.CharField(
        label="Anything else?", max_length=MAX_COMMENT_LENGTH, required=False, widget=forms.Textarea({"rows": 3})
    )

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Give a rating, a comment or both.")
