"""Fields that show a stored value as people write it, and read it back."""

from collections.abc import Iterable
from datetime import date
from typing import Any

import pycountry
from django import forms

from hermes_resume.web.forms import DATES_HELP, LineField, lines_in, read_period, text_widget
from pool.edits.phrasing import country_name
from pool.errors import UserError
from pool.folder import spellings
from pool.folder.markup import split_list
from pool.periods import format_period
from pool.schema.base import MAX_TEXT_LENGTH
from pool.schema.evidence import Period

MAX_LIST_LENGTH = 200

Choices = Iterable[tuple[Any, Any]]


class LineInput(LineField):
    def __init__(self, label: str, help_text: str = "", *, required: bool = False, rows: int = 0) -> None:
        super().__init__(label=label, help_text=help_text, required=required, rows=rows)


class Written(forms.Field):
    """A value that is typed as text but stored as something else."""

    def __init__(self, label: str, help_text: str = "", *, required: bool = False, rows: int = 0) -> None:
        super().__init__(label=label, help_text=help_text, required=required, widget=text_widget(rows))

    def show(self, value: Any) -> str:
        return "" if value is None else str(value)

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def bound_data(self, data: Any, initial: Any) -> str:
        return _Typed(data or "")

    def prepare_value(self, value: Any) -> str:
        return value if isinstance(value, _Typed) else self.show(value)

    def has_changed(self, initial: Any, data: Any) -> bool:
        return lines_in(self.show(initial)) != lines_in(data or "")

    def clean(self, value: Any) -> Any:
        # A stored value that this field wouldn't accept must not stand in the way of a change to another.
        return self.initial if self.initial and not self.has_changed(self.initial, value) else super().clean(value)

    def to_python(self, value: Any) -> Any:
        lines = lines_in(value or "")
        if len(lines) > MAX_LIST_LENGTH or any(len(line) > MAX_TEXT_LENGTH for line in lines):
            raise forms.ValidationError(f"Keep to {MAX_LIST_LENGTH} lines of {MAX_TEXT_LENGTH:,} characters.")
        try:
            return self.read("\n".join(lines))
        except UserError as error:
            raise forms.ValidationError(str(error)) from error


class _Typed(str):
    """What the person typed, as opposed to a stored value that happens to be text."""


class LinesInput(Written):
    advice = "One a line."

    def __init__(self, label: str, help_text: str = "", *, required: bool = False) -> None:
        super().__init__(label, f"{help_text} {self.advice}".strip(), required=required, rows=2)

    def show(self, value: Any) -> str:
        return "\n".join(value or ())

    def items(self, line: str) -> list[str]:
        return [line]

    def read(self, text: str) -> list[str]:
        items = list(dict.fromkeys(item for line in text.splitlines() for item in self.items(line)))
        if len(items) > MAX_LIST_LENGTH:
            raise UserError(f"Keep to {MAX_LIST_LENGTH} of them.")
        return items


class Words(LinesInput):
    advice = "Put commas between them."

    def show(self, value: Any) -> str:
        joined = ", ".join(value or ())
        return joined if split_list(joined) == list(value or ()) else super().show(value)

    def items(self, line: str) -> list[str]:
        # An item that already holds a comma stays whole.
        return [line] if line in (self.initial or ()) else split_list(line)


class Employers(LinesInput):
    def items(self, line: str) -> list[str]:
        return [line] if line in (self.initial or ()) else spellings.employers(line)


class Countries(LinesInput):
    advice = "Country names, one a line."

    def show(self, value: Any) -> str:
        return "\n".join(map(country_name, value or ()))

    def items(self, line: str) -> list[str]:
        try:
            return [spellings.country(line)]
        except UserError:
            return [spellings.country(name) for name in split_list(line)]


class Dates(Written):
    def __init__(self) -> None:
        super().__init__("Dates", DATES_HELP)

    def show(self, value: Any) -> str:
        return format_period(Period.model_validate(value or {}))

    def read(self, text: str) -> Any:
        return read_period(text).model_dump(mode="json")


class Expiry(Written):
    def read(self, text: str) -> str | None:
        day = spellings.scalar(text, date, ())
        return str(day) if day else None


class Amount(Written):
    def show(self, value: Any) -> str:
        return "" if value is None else f"{value:,}"

    def read(self, text: str) -> int | None:
        amount = spellings.scalar(text, int, ()) if text else None
        if not isinstance(amount, int | None):
            raise UserError("Write a whole number, such as 85,000.")
        return amount


class Currency(Written):
    def read(self, text: str) -> str | None:
        if text and not pycountry.currencies.get(alpha_3=text.upper()):
            raise UserError("Write the currency's three letters, such as USD or EUR.")
        return text.upper() or None


class NumberInput(forms.FloatField):
    def __init__(self, label: str, help_text: str = "", *, most: int = 100, required: bool = True) -> None:
        super().__init__(label=label, help_text=help_text, min_value=0, max_value=most, required=required)

    def prepare_value(self, value: Any) -> Any:
        return str(value).removesuffix(".0") if isinstance(value, float) else value


class Percentage(NumberInput):
    """Stored as a share of 1."""

    def prepare_value(self, value: Any) -> Any:
        return f"{value * 100:g}" if isinstance(value, float | int) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(float(self.prepare_value(initial)), data)

    def clean(self, value: Any) -> float:
        return round(float(super().clean(value)) / 100, 8)


def count(label: str, help_text: str = "", *, least: int = 0, most: int, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, min_value=least, max_value=most, required=required)


def one_of(label: str, choices: Choices, help_text: str = "", *, coerce: Any = str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, help_text=help_text, choices=list(choices), widget=forms.RadioSelect, coerce=coerce
    )


def any_of(label: str, choices: Choices, help_text: str = "") -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple({"class": "inline-choices"})
    return forms.MultipleChoiceField(
        label=label, help_text=help_text, choices=list(choices), widget=widget, required=False
    )


class _Positions(forms.MultiWidget):
    def decompress(self, value: Any) -> list[str]:
        return list(value or ())


class Order(forms.MultipleChoiceField):
    """Some of the choices, in an order: one menu for each position."""

    def __init__(self, label: str, choices: Choices, help_text: str) -> None:
        listed = list(choices)
        menus = [
            forms.Select({"aria-label": f"Position {number}"}, [("", f"{number}. Automatic"), *listed])
            for number in range(1, len(listed) + 1)
        ]
        super().__init__(label=label, help_text=help_text, choices=listed, widget=_Positions(menus), required=False)

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, value or ())))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return list(initial or ()) != self.to_python(data)


def in_words(field: forms.Field, value: Any) -> str:
    """A stored value, for reading rather than editing."""
    if isinstance(field, forms.BooleanField):
        return "Yes" if value else "No"
    if isinstance(field, forms.ChoiceField):
        names = dict(field.choices)  # type: ignore[arg-type]
        return ", ".join(str(names[one]) for one in (value if isinstance(value, list) else [value]))
    return "" if value is None else str(field.prepare_value(value)).replace("\n", " · ")
