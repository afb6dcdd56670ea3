"""Finding a form or a button by the key that a page gives it: `section.contact`, `fact.ID` or `new-fact.ROLE_ID`."""

from typing import Any, NamedTuple

from django.http import Http404

from hermes_resume.web.setup import evidence, policy, profile
from hermes_resume.web.setup.actions import ACTIONS
from hermes_resume.web.setup.editable import EditableSetup, row_names
from hermes_resume.web.setup.editors import Editor, RowEditor, SectionEditor, reason_for
from pool.edits.draft import Node

_EVIDENCE = (evidence.EntryEditor, evidence.RoleEditor, evidence.FactEditor, evidence.NoteEditor)
_PARTS = (*profile.PARTS, *policy.PARTS, *_EVIDENCE)
SECTIONS = {part.slug: part for part in _PARTS if issubclass(part, SectionEditor)}
ROWS: dict[str, type[RowEditor]] = {part.kind: part for part in _PARTS if issubclass(part, RowEditor)}


def open_editor(key: str, data: Any, setup: EditableSetup) -> Editor:
    kind, _, name = key.partition(".")
    if kind == "section" and name in SECTIONS:
        return SECTIONS[name](data, setup)
    if kind == "place" and name:
        return evidence.NotePlacer(data, setup, name=name)
    if kind in ROWS and name:
        return ROWS[kind](data, setup, name=name)
    if kind.startswith("new-") and kind != "new-entry" and (row := ROWS.get(kind.removeprefix("new-"))):
        return row(data, setup, parent=name)
    raise Http404


def act(action_name: str, key: str, setup: EditableSetup) -> str:
    """Change the set-up, and return the reason for the revision."""
    kind, _, name = key.partition(".")
    if (action_name, kind) == ("remove", "answer"):
        # An answer has no editor here: it is given beside its posting.
        found = setup.find("answer", name)
        return f"Remove the answer to “{found.rows.pop(found.position)['ask']}”"
    if (action_name, kind) == ("settle", "doubt"):
        found = setup.find("doubt", name)
        return reason_for("Settle", "doubt", {"text": found.rows.pop(found.position)["question"]})
    action, editor = ACTIONS.get(action_name), ROWS.get(kind)
    if action is None or editor is None or action.only_for not in (None, kind):
        raise Http404
    found = setup.find(editor.kind, name)
    reason = reason_for(action.verb, editor.noun, found.row)
    action.change(found, setup)
    return reason


class CardRow(NamedTuple):
    key: str
    name: str
    details: str
    node: Node


def cards(parts: tuple[type[SectionEditor] | type[RowEditor], ...], setup: EditableSetup) -> list[dict[str, Any]]:
    """The profile or the policy, for reading."""
    return [{"title": part.heading, "intro": part.intro, **_contents(part, setup)} for part in parts]


def _contents(part: type[SectionEditor] | type[RowEditor], setup: EditableSetup) -> dict[str, Any]:
    if issubclass(part, SectionEditor):
        return {"key": f"section.{part.slug}", "settings": part(None, setup).values()}
    nodes = setup.rows(part.kind)
    rows = [
        CardRow(f"{part.kind}.{name}", *part.summary(row, setup), row)
        for name, row in zip(row_names(part.kind, nodes), nodes, strict=True)
    ]
    return {"key": f"new-{part.kind}.", "kind": part.kind, "noun": part.noun, "rows": rows}
