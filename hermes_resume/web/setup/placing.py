"""The places that a line can be moved to: a role, a section's own list, or a list in the profile."""

from typing import cast

from hermes_resume.convert.converted import LOOSE_NOTES
from hermes_resume.web.setup.editable import EditableSetup
from pool import ids
from pool.edits.checking import checked
from pool.edits.draft import Node
from pool.folder.markup import split_list
from pool.schema.evidence import Entry, Role
from pool.schema.inputs import Inputs
from pool.schema.sections import SECTIONS, EntryType

Places = list[tuple[str, list[tuple[str, str]]]]

# No id has a colon, so these can't be taken for a role.
_SECTION = "section:"
OWN_SECTION = f"{_SECTION}other"
PROFILE_PLACES = {
    "profile:skills": "Skills",
    "profile:certifications": "Certificates and licences",
    "profile:languages": "Languages",
    "profile:summary": "Summary",
}


def name_of(entry: Entry, role: Role) -> str:
    return " · ".join(filter(None, [entry.label, role.title])) or entry.heading or entry.section.heading


def holds_loose_notes(entry: Entry) -> bool:
    return entry.name == LOOSE_NOTES


def places(inputs: Inputs) -> Places:
    """Grouped, as a menu shows them."""
    roles = [(role.id, name_of(entry, role)) for entry in inputs.entries for role in entry.roles]
    listed = {entry.type for entry in inputs.entries if not entry.label and not entry.heading}
    sections = [
        (f"{_SECTION}{kind}", section.heading)
        for kind, section in SECTIONS.items()
        if section.may_be_a_list and kind not in {*listed, "other", "career_break"}
    ]
    return [group for group in [("An entry", roles), ("A section", sections)] if group[1]]


def role_at(place: str, setup: EditableSetup, heading: str = "") -> Node:
    """A section's list is made when its first line arrives."""
    if not place.startswith(_SECTION):
        return setup.draft.node("role", place)
    kind = cast(EntryType, place.removeprefix(_SECTION))
    for entry in setup.tree["entries"]:
        if (entry["type"], entry["heading"], entry["company"], entry["name"]) == (kind, heading, "", ""):
            return cast(Node, entry["roles"][0])
    return add_entry(setup, kind, heading=heading)


def add_entry(setup: EditableSetup, kind: EntryType, *, label: str = "", heading: str = "") -> Node:
    """Returns the new entry's one role."""
    taken = {item_id for _, item_id in setup.draft.items}
    entry_id = ids.unused_id(ids.entry_id(label or heading or SECTIONS[kind].heading), taken)
    role = Role(id=ids.unused_id(ids.role_id(entry_id, ""), taken))
    entry = Entry(id=entry_id, type=kind, heading=heading, roles=(role,)).model_dump(mode="json")
    setup.draft.insert("entry", entry | {label_field(kind): label}, "", None)
    return setup.draft.node("role", role.id)


def label_field(kind: EntryType) -> str:
    return "company" if SECTIONS[kind].has_company else "name"


def add_to_profile(place: str, text: str, setup: EditableSetup) -> None:
    profile = setup.tree["profile"]
    match place.removeprefix("profile:"):
        case "skills":
            groups = setup.rows("group")
            if not any(group["name"] == "Skills" for group in groups):
                groups.append({"name": "Skills", "skills": []})
            group = next(group for group in groups if group["name"] == "Skills")
            group["skills"] = list(dict.fromkeys([*group["skills"], *split_list(text)]))
        case "certifications":
            profile["certifications"].append({"name": text})
        case "languages":
            profile["languages"] = list(dict.fromkeys([*profile["languages"], *split_list(text)]))
        case _:
            profile["summary"] = checked("profile", profile | {"summary": f"{profile['summary']} {text}"})["summary"]
