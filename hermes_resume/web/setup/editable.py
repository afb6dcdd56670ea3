"""The set-up as rows that a form or a button can change in place."""

from typing import Literal, NamedTuple

from pool.confirming import with_new_lines_waiting
from pool.edits.draft import LIST_NAMES, PARENT_TYPES, Draft, Node
from pool.errors import UserError
from pool.folder.statements import Ids
from pool.folder.uploads import taken_ids
from pool.ids import FreeIds, line_key
from pool.schema.inputs import Inputs

RowKind = Literal[
    "entry",
    "role",
    "fact",
    "note",
    "answer",
    "doubt",
    "lesson",
    "term",
    "education",
    "certification",
    "group",
    "framing",
]

_PROFILE_LISTS = {"education": "education", "certification": "certifications"}
# The schema keeps these as mappings from a name to one value.
_SKILL_MAPPINGS = {"group": ("provable", "skills"), "framing": ("with_framing", "framing")}


class FoundRow(NamedTuple):
    rows: list[Node]
    position: int
    parent: str

    @property
    def row(self) -> Node:
        return self.rows[self.position]


class EditableSetup:
    """A mutable copy of one revision's set-up. `freeze` gives the value to save."""

    def __init__(self, inputs: Inputs) -> None:
        self.inputs = inputs
        self.draft = Draft(inputs)
        self.tree = self.draft.tree
        # What the person should know about the change, shown once it is saved.
        self.notices: list[str] = []
        # Whether rules, and not the person, told the new facts from the new notes.
        self.was_read = False
        self._skill_rows = {
            kind: [{"name": name, part: value} for name, value in self.tree["profile"]["skills"][field].items()]
            for kind, (field, part) in _SKILL_MAPPINGS.items()
        }

    def rows(self, kind: RowKind, parent: str = "") -> list[Node]:
        if kind == "group" or kind == "framing":
            return self._skill_rows[kind]
        if kind == "education" or kind == "certification":
            rows: list[Node] = self.tree["profile"][_PROFILE_LISTS[kind]]
            return rows
        return self.draft.siblings(kind, parent)

    def find(self, kind: RowKind, name: str) -> FoundRow:
        parent = ""
        if kind in LIST_NAMES and kind in PARENT_TYPES:
            parent = self.draft.item(kind, name).parent
        rows = self.rows(kind, parent)
        if name in (names := row_names(kind, rows)):
            return FoundRow(rows, names.index(name), parent)
        raise UserError("That is no longer there. Reload the page.")

    def entry_of(self, role_id: str) -> str:
        return self.draft.item("role", role_id).parent

    def ids(self, entry_id: str) -> Ids:
        return Ids(entry_id, taken_ids(self.inputs))

    def confirm(self, text: str) -> None:
        """The person wrote or chose these very words as a fact, even if a paste had left the same ones waiting."""
        self.tree["unconfirmed"] = [key for key in self.tree["unconfirmed"] if key != line_key(text)]

    def freeze(self) -> Inputs:
        for kind, (field, part) in _SKILL_MAPPINGS.items():
            self.tree["profile"]["skills"][field] = {row["name"]: row[part] for row in self._skill_rows[kind]}
        inputs = self.draft.freeze()
        return with_new_lines_waiting(inputs, self.inputs) if self.was_read else inputs


def row_names(kind: RowKind, rows: list[Node]) -> list[str]:
    """A row with no id is named by its content, since its position may be another row's by the time of a click."""
    free = FreeIds(set())
    has_unique_name = kind not in _PROFILE_LISTS
    return [row.get("id") or free.claim(line_key(row["name"] if has_unique_name else str(row))) for row in rows]
