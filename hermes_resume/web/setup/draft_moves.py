"""Putting a draft's lines and roles where the person said that they belong."""

from collections.abc import Iterable
from dataclasses import dataclass

from hermes_resume.convert.converted import LOOSE_NOTES, Items
from hermes_resume.web.setup.editable import EditableSetup
from hermes_resume.web.setup.placing import PROFILE_PLACES, add_entry, add_to_profile, role_at
from pool.confirming import open_doubts
from pool.edits.draft import Node
from pool.folder.uploads import taken_ids
from pool.schema.base import NO_EMPLOYER
from pool.schema.evidence import Fact, Note
from pool.schema.inputs import Inputs
from pool.schema.sections import SECTIONS

# The lines below a new heading go under it.
HEADING_PLACES = {
    "heading:section": "Of a new section",
    "heading:entry": "Of another employer, school or project",
    "heading:role": "Of another title or degree here",
}


@dataclass(frozen=True)
class TypedLine:
    item: Fact | Note
    text: str
    # Empty if it stays.
    place: str
    prints: bool
    was_suggested: bool


class Rearranger:
    def __init__(self, setup: EditableSetup, *, keeps_unticked: bool) -> None:
        self.setup = setup
        self.keeps_unticked = keeps_unticked
        self._items = Items(taken_ids(setup.inputs))
        self._left_out: set[str] = set()
        # By role, since two roles that were read as one employer's may now have two.
        self._owners: dict[str, Node] = {}

    def leave_out(self, role_id: str) -> None:
        self._left_out.add(role_id)

    def describe(self, role_id: str, entry: Node, role: Node) -> None:
        """The role loses its lines until they are placed."""
        self._owners[role_id] = entry
        self.setup.draft.node("role", role_id).update(role, facts=[], notes=[])

    def place_lines(self, role_id: str, lines: Iterable[TypedLine], missed: Iterable[str]) -> None:
        home = role = self.setup.draft.node("role", role_id)
        for line in (line for line in lines if line.text):
            if line.place in HEADING_PLACES:
                role = self._headed(line, role["id"])
            elif line.place in PROFILE_PLACES:
                add_to_profile(line.place, line.text, self.setup)
            else:
                self._put(line, role_at(line.place, self.setup) if line.place else role)
        home["facts"] += [fact.model_dump() for fact in self._items.facts(self.setup.entry_of(role_id), missed)]

    def _headed(self, line: TypedLine, role_id: str) -> Node:
        owner = self._owners.get(role_id) or self.setup.draft.node("entry", self.setup.entry_of(role_id))
        if line.place == "heading:section":
            lists = {
                one.heading.casefold(): kind
                for kind, one in SECTIONS.items()
                if one.may_be_a_list and kind != "career_break"
            }
            kind = lists.get(line.text.casefold(), "other")
            return add_entry(self.setup, kind, heading=line.text if kind == "other" else "")
        kind = "work_experience" if owner["name"] == LOOSE_NOTES else owner["type"]
        if line.place == "heading:entry" or owner["name"] == LOOSE_NOTES:
            role = add_entry(
                self.setup, kind, label=line.text if line.place == "heading:entry" else "", heading=owner["heading"]
            )
        else:
            role = add_entry(self.setup, kind, label=owner["company"] or owner["name"], heading=owner["heading"])
        role["title"] = line.text if line.place == "heading:role" else ""
        return role

    def _put(self, line: TypedLine, role: Node) -> None:
        """On saving, a line that the person unticked is dropped, and one that began unticked is kept as a note."""
        item, entry_id = line.item, self.setup.entry_of(role["id"])
        if line.prints:
            fact = item if isinstance(item, Fact) else self._items.facts(entry_id, [line.text])[0]
            role["facts"].append(fact.model_dump() | {"text": line.text})
        elif self.keeps_unticked or not line.was_suggested:
            note = item if isinstance(item, Note) else self._items.notes(entry_id, [line.text], "aside")[0]
            role["notes"].append(note.model_dump() | {"text": line.text})

    def finish(self) -> Inputs:
        tree = self.setup.tree
        entries: dict[tuple[str, ...], Node] = {}
        for read in tree["entries"]:
            for role in read["roles"]:
                entry = read | self._owners.get(role["id"], {}) | {"roles": []}
                is_bare = not (role["facts"] or role["notes"] or role["title"] or entry["company"])
                if role["id"] in self._left_out or (
                    is_bare and entry["name"] in ("", LOOSE_NOTES) and not self.keeps_unticked
                ):
                    continue
                own = {fact["id"] for fact in role["facts"]}
                role["facts"] = [fact if fact["follows"] in own else fact | {"follows": None} for fact in role["facts"]]
                is_nameless = entry["company"] in ("", NO_EMPLOYER)
                key = (role["id"],) if is_nameless else (entry["type"], entry["heading"], entry["company"].casefold())
                if key not in entries and any(other["id"] == entry["id"] for other in entries.values()):
                    entry["id"] = f"e-{role['id']}"
                owner = entries.setdefault(key, entry)
                owner["roles"].append(role)
                self._carry_doubts(read, owner)
        tree.update(entries=list(entries.values()), unconfirmed=[])
        inputs = self.setup.freeze()
        return inputs.model_copy(update={"doubts": tuple(open_doubts(inputs))})

    def _carry_doubts(self, read: Node, owner: Node) -> None:
        """A doubt follows its value to whichever entry now has it."""
        for doubt in self.setup.tree["doubts"]:
            if doubt["about"] == read["id"] and owner.get(doubt["field"]) == doubt["value"]:
                doubt["about"] = owner["id"]
