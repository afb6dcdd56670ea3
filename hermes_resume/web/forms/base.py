from typing import Any

from django import forms

from pool.schema.base import MAX_TEXT_LENGTH, one_line


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class SentenceField(forms.CharField):
    """A sentence or two, kept as the schema keeps it."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_TEXT_LENGTH, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class LinesField(forms.CharField):
    """A list, typed one item a line: items such as "New York, NY" hold commas."""

    def __init__(self, *, rows: int = 3, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=20_000, widget=forms.Textarea({"rows": rows}), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple | list) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(one_line, super().clean(value).splitlines()))))


class ReasonForm(Form):
    reason = SentenceField(rows=2, required=False, label="Reason (optional)")
