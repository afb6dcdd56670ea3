"""What a row's menu does. Each changes a sheet in place."""

from collections.abc import Callable
from typing import NamedTuple

from hermes_resume.web.setup.evidence import new_fact_id, new_note_id
from hermes_resume.web.setup.sheet import Place, RowKind, Sheet


class Action(NamedTuple):
    # How the revision's reason begins.
    verb: str
    change: Callable[[Place, Sheet], None]
    # None for every kind of row.
    only_for: RowKind | None = None


def _moving(steps: int) -> Callable[[Place, Sheet], None]:
    def move(place: Place, sheet: Sheet) -> None:
        # Entries are listed by kind, so one moves among its own.
        peers = [position for position, row in enumerate(place.rows) if row.get("type") == place.row.get("type")]
        target = peers.index(place.position) + steps
        if 0 <= target < len(peers):
            place.rows.insert(peers[target], place.rows.pop(place.position))

    return move


def _setting(**values: object) -> Callable[[Place, Sheet], None]:
    return lambda place, _: place.row.update(values)


def _remove(place: Place, sheet: Sheet) -> None:
    del place.rows[place.position]


def _promote(place: Place, sheet: Sheet) -> None:
    text = place.rows.pop(place.position)["text"]
    sheet.rows("fact", place.parent).append({"id": new_fact_id(text, place.parent, sheet), "text": text})
    sheet.confirm(text)


def _demote(place: Place, sheet: Sheet) -> None:
    text = place.rows.pop(place.position)["text"]
    sheet.rows("note", place.parent).append({"id": new_note_id(text, place.parent, sheet), "text": text})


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
