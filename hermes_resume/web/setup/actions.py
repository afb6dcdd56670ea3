"""What a row's menu does. Each changes the set-up in place."""

from collections.abc import Callable
from typing import NamedTuple

from hermes_resume.web.setup.editable import EditableSetup, FoundRow, RowKind
from hermes_resume.web.setup.evidence import new_fact_id, new_note_id


class Action(NamedTuple):
    # How the revision's reason begins.
    verb: str
    change: Callable[[FoundRow, EditableSetup], None]
    # None for every kind of row.
    only_for: RowKind | None = None


def _moving(steps: int) -> Callable[[FoundRow, EditableSetup], None]:
    def move(found: FoundRow, setup: EditableSetup) -> None:
        # Entries are listed by kind, so one moves among its own.
        peers = [position for position, row in enumerate(found.rows) if row.get("type") == found.row.get("type")]
        target = peers.index(found.position) + steps
        if 0 <= target < len(peers):
            found.rows.insert(peers[target], found.rows.pop(found.position))

    return move


def _setting(**values: object) -> Callable[[FoundRow, EditableSetup], None]:
    return lambda found, _: found.row.update(values)


def _remove(found: FoundRow, setup: EditableSetup) -> None:
    del found.rows[found.position]


def _promote(found: FoundRow, setup: EditableSetup) -> None:
    text = found.rows.pop(found.position)["text"]
    setup.rows("fact", found.parent).append({"id": new_fact_id(text, found.parent, setup), "text": text})
    setup.confirm(text)


def _demote(found: FoundRow, setup: EditableSetup) -> None:
    text = found.rows.pop(found.position)["text"]
    setup.rows("note", found.parent).append({"id": new_note_id(text, found.parent, setup), "text": text})


ACTIONS = {
    "up": Action("Move up", _moving(-1)),
    "down": Action("Move down", _moving(1)),
    "remove": Action("Remove", _remove),
    "hide": Action("Hide", _setting(hidden=True), "fact"),
    "show": Action("Show", _setting(hidden=False), "fact"),
    "withdraw": Action("Withdraw the wording of", _setting(wording=""), "fact"),
    "demote": Action("Make a note of", _demote, "fact"),
    "promote": Action("Make a fact of", _promote, "note"),
    "retire": Action("Retire", _setting(retired="No longer wanted"), "lesson"),
    "restore": Action("Restore", _setting(retired=""), "lesson"),
}
