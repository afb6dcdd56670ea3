from typing import Any

from django import forms

from pool.errors import UserError
from pool.periods import format_period, parse_period
from pool.schema.evidence import Period


class PeriodField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label="Dates", required=False, max_length=100, help_text="Such as Mar 2021 – Present.")

    def prepare_value(self, value: Any) -> Any:
        return format_period(value) if isinstance(value, Period) else value

    def clean(self, value: Any) -> Period:
        text = super().clean(value)
        try:
            return parse_period(text) if text else Period()
        except UserError as error:
            raise forms.ValidationError(str(error)) from error
