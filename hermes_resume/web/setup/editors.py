"""What every set-up form shares: it writes back only the fields that were changed."""

from functools import reduce
from operator import getitem
from typing import Any, ClassVar, Literal, cast

from django.forms import ChoiceField
from django.utils.html import escape

from hermes_resume.web.forms import Form
from hermes_resume.web.setup.editable import EditableSetup, RowKind
from hermes_resume.web.setup.fields import Choices, in_words
from pool.confirming import open_doubts
from pool.edits.draft import Node
from pool.errors import UserError


class Editor(Form):
    """A field's name is its path in `node`, with `__` between the keys."""

    heading: ClassVar[str]
    intro: ClassVar[str] = ""
    # Fields that are seldom needed, and wait under "More".
    folded: ClassVar[tuple[str, ...]] = ()

    def __init__(self, data: Any, setup: EditableSetup, node: Node) -> None:
        super().__init__(data)
        self.setup = setup
        self.node = node
        for name, field in self.fields.items():
            holder, key = self._slot(name)
            field.initial = holder.get(key, field.initial)

    def _slot(self, name: str) -> tuple[Node, str]:
        *path, key = name.split("__")
        return reduce(getitem, path, self.node), key

    def offer(self, name: str, choices: Choices) -> None:
        cast(ChoiceField, self.fields[name]).choices = list(choices)

    def layout(self) -> dict[str, Any]:
        if self.errors or not self.is_bound:
            first = next((field for field in self if field.errors), next(iter(self)))
            first.field.widget.attrs["autofocus"] = True
        self._show_doubts()
        folded = [field for field in self if field.name in self.folded]
        return {
            "plain": [field for field in self if field.name not in self.folded],
            "folded": folded,
            "is_unfolded": self.is_bound or bool(self.node.get("wording")),
        }

    def _show_doubts(self) -> None:
        for doubt in open_doubts(self.setup.inputs):
            name = "label" if doubt.about and doubt.field in ("company", "name") else doubt.field
            is_here = doubt.about == self.node.get("id", "") and name in self.fields
            if is_here and (doubt.about or doubt.value in in_words(self.fields[name], self.fields[name].initial)):
                self[name].help_text = escape(doubt.question)

    def write(self) -> None:
        """Showing a value can round or reorder it, so an untouched field keeps exactly what was stored."""
        for name in self.changed_data:
            holder, key = self._slot(name)
            holder[key] = self.cleaned_data[name]

    def reason(self) -> str:
        raise NotImplementedError

    def values(self) -> list[tuple[str, str]]:
        shown = [(str(field.label), in_words(field, field.initial)) for field in self.fields.values()]
        return [(label, value) for label, value in shown if value]


class SectionEditor(Editor):
    part: ClassVar[Literal["profile", "policy"]]
    slug: ClassVar[str]

    def __init__(self, data: Any, setup: EditableSetup) -> None:
        super().__init__(data, setup, setup.tree[self.part])

    def reason(self) -> str:
        return f"Edit “{self.heading}”"


class RowEditor(Editor):
    """Edits the row called `name`, or without one adds a row under `parent`."""

    kind: ClassVar[RowKind]
    noun: ClassVar[str]
    has_unique_name: ClassVar[bool] = False

    def __init__(self, data: Any, setup: EditableSetup, *, name: str = "", parent: str = "") -> None:
        self.is_new = not name
        found = setup.find(self.kind, name) if name else None
        self.parent = found.parent if found else parent
        self.rows = setup.rows(self.kind, self.parent)
        super().__init__(data, setup, found.row if found else self.blank())
        self.prepare()

    def blank(self) -> Node:
        return {}

    def prepare(self) -> None:
        """Fit the fields to this row."""

    def identify(self) -> None:
        """Give a new row its id, where the schema has one."""

    def write(self) -> None:
        super().write()
        if self.has_unique_name and "name" in self.changed_data:
            name = self.node["name"]
            if any(row is not self.node and row["name"].casefold() == name.casefold() for row in self.rows):
                raise UserError(f"“{name}” is here already. Edit that one instead.")
        if self.is_new:
            self.identify()
            self.rows.append(self.node)

    def reason(self) -> str:
        return reason_for("Add" if self.is_new else "Edit", self.noun, self.node)

    @classmethod
    def summary(cls, row: Node, setup: EditableSetup) -> tuple[str, str]:
        """The row's name and its details."""
        raise NotImplementedError


def reason_for(verb: str, noun: str, row: Node) -> str:
    name = next(filter(None, map(row.get, ("company", "name", "school", "title", "text"))), "")
    if not name:
        return f"{verb} a {noun}"
    return f"{verb} the {noun} “{name if len(name) <= 60 else name[:59].rstrip() + '…'}”"
