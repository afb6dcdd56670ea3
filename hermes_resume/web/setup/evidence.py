"""The forms for entries, roles, facts and notes."""

from typing import Any, ClassVar

from django import forms

from hermes_resume.convert.converted import LOOSE_NOTES
from hermes_resume.web.forms import Form
from hermes_resume.web.setup.editable import EditableSetup, RowKind
from hermes_resume.web.setup.editors import RowEditor, reason_for
from hermes_resume.web.setup.fields import Dates, LineInput, Words
from hermes_resume.web.setup.placing import OWN_SECTION, PROFILE_PLACES, add_to_profile, label_field, places, role_at
from pool import ids
from pool.edits.draft import Node
from pool.errors import UserError
from pool.folder.statements import Ids
from pool.folder.uploads import has_twin, read_pasted, taken_ids
from pool.schema.evidence import Entry
from pool.schema.sections import SECTIONS

MAX_PASTE_LENGTH = 50_000
JOB = "work_experience"
ENTRY_TYPES = [(kind, section.noun) for kind, section in SECTIONS.items()]
NOTE_KINDS = {
    "other": "Note",
    "aside": "Not read as a deed",
    "private": "Private",
    "ownership": "Who owned what",
    "cannot_prove": "Cannot prove",
    "weak_proof": "Weak proof of",
    "strong_proof": "Strong proof of",
    "context": "Background",
    "metrics": "Figures",
}


class EntryFields(Form):
    type = forms.ChoiceField(label="Kind", choices=ENTRY_TYPES)
    label = LineInput(
        "Employer or project", "Or the school, charity or other name. A plain list, as of awards, needs none."
    )
    url = LineInput("Link")
    section_heading = LineInput("Section heading", "Only if it should print under a heading of your own.")

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if "type" in typed and typed.get("label") == "" and not SECTIONS[typed["type"]].may_be_a_list:
            self.add_error("label", "This kind of entry needs a name.")
        if typed.get("type") == "other" and typed.get("section_heading") == "":
            self.add_error("section_heading", "Give the section a heading.")
        if typed.get("type") == JOB and typed.get("title") == "":
            self.add_error("title", "A job needs a title.")
        return typed

    def typed_entry(self) -> Node:
        kind, label, url, heading = (self.cleaned_data[name] for name in EntryFields.base_fields)
        return {"type": kind, "company": "", "name": "", label_field(kind): label, "url": url, "heading": heading}


class EntryEditor(EntryFields, RowEditor):
    kind, noun = "entry", "entry"

    def prepare(self) -> None:
        self.fields["label"].initial = self.node[label_field(self.node["type"])]
        self.fields["section_heading"].initial = self.node["heading"]

    def write(self) -> None:
        self.node.update(self.typed_entry())


class RoleEditor(RowEditor):
    kind: ClassVar[RowKind] = "role"
    noun = "role"
    title = LineInput("Job title", "Or the degree, or the part played. A project or a list needs none.")
    period = Dates()
    location = LineInput("Place")
    employment_type = LineInput("Kind of employment", "Such as Part-time or Contract.")
    skills = Words("Skills used")
    bullets = forms.CharField(
        label="What was done",
        help_text="Paste the bullets, or type one a line. Next you confirm which of them may print.",
        widget=forms.Textarea({"rows": 8}),
        max_length=MAX_PASTE_LENGTH,
        required=False,
    )

    def blank(self) -> Node:
        return {"title": "", "facts": [], "notes": []}

    def prepare(self) -> None:
        if self.setup.draft.node("entry", self.parent)["type"] == JOB:
            self.fields["title"].required = self.is_new or bool(self.node["title"])
            self.fields["title"].help_text = ""
        elif self.setup.draft.node("entry", self.parent)["type"] == "education":
            self.fields["title"].label, self.fields["title"].help_text = "Degree or course", ""
        if not self.is_new:
            del self.fields["bullets"]

    def identify(self) -> None:
        self.fill(self.setup.ids(self.parent))

    def fill(self, entry_ids: Ids) -> None:
        self.node["id"] = entry_ids.claim(ids.role_id(entry_ids.entry, self.node["title"]))
        add_pasted(self.node.pop("bullets", ""), self.node, entry_ids, self.setup)


def add_pasted(text: str, role: Node, entry_ids: Ids, setup: EditableSetup) -> None:
    facts, notes = read_pasted(text, entry_ids)
    role["facts"] += [fact.model_dump(mode="json") for fact in facts]
    role["notes"] += [note.model_dump(mode="json") for note in notes]
    setup.was_read = True


class NewEntry(EntryFields, RoleEditor):
    """An entry with its first role."""

    kind, noun = "entry", "entry"
    field_order = ["type", "label", "title", "period", "bullets"]

    def prepare(self) -> None:
        self.initial["type"] = JOB

    def identify(self) -> None:
        entry = self.typed_entry()
        for name in EntryFields.base_fields:
            self.node.pop(name, None)
        label = self.cleaned_data["label"] or entry["heading"] or SECTIONS[entry["type"]].heading
        entry_id = ids.unused_id(ids.entry_id(label), taken_ids(self.setup.inputs))
        self.fill(self.setup.ids(entry_id))
        self.node = {"id": entry_id, **entry, "roles": [self.node]}
        peers = [e for e in self.setup.inputs.entries if (e.type, e.heading) == (entry["type"], entry["heading"])]
        if has_twin(Entry.model_validate(self.node), peers):
            raise UserError(f"“{label}” is here already, with the same title and start. Add to that entry instead.")


class FactEditor(RowEditor):
    kind, noun = "fact", "fact"
    text = LineInput("What was done", "One deed, with its size and its result.", required=True, rows=2)
    wording = LineInput("Print it as", "Optional: other words that claim no more than the fact does.", rows=2)
    follows = forms.TypedChoiceField(label="Prints only after", required=False, empty_value=None)
    role = forms.ChoiceField(label="Belongs to")
    folded = ("wording", "follows", "role")

    def prepare(self) -> None:
        if self.is_new:
            self.fields = {"text": self.fields["text"]}
            return
        others = {fact["id"]: fact["text"] for fact in self.rows if fact is not self.node}
        if self.node["follows"]:
            others.setdefault(self.node["follows"], "A fact that is no longer in this role")
        self.offer("follows", [("", "Nothing: it stands alone"), *others.items()])
        self.offer("role", places(self.setup.inputs))
        self.fields["role"].initial = self.parent

    def identify(self) -> None:
        self.node["id"] = new_fact_id(self.node["text"], self.parent, self.setup)

    def write(self) -> None:
        super().write()
        if "text" in self.changed_data:
            self.setup.confirm(self.node["text"])
        if "text" in self.changed_data and "wording" not in self.changed_data and self.node.get("wording"):
            self.node["wording"] = ""
            self.setup.notices.append("The fact's wording was accepted for the old text, so it has been withdrawn.")
        if "follows" in self.changed_data:
            self._refuse_a_circle()
        if role := self.node.pop("role", None):
            self.rows.remove(self.node)
            role_at(role, self.setup)["facts"].append(self.node)

    def _refuse_a_circle(self) -> None:
        follows = {fact["id"]: fact["follows"] for fact in self.rows}
        leaned_on = follows.pop(self.node["id"])
        while leaned_on in follows:
            leaned_on = follows.pop(leaned_on)
        if leaned_on == self.node["id"]:
            raise UserError("That fact already prints only after this one.")


def new_fact_id(text: str, role_id: str, setup: EditableSetup) -> str:
    if any(fact["text"] == text for fact in setup.rows("fact", role_id)):
        raise UserError("This role already has that fact.")
    entry_id = setup.entry_of(role_id)
    return setup.ids(entry_id).claim(ids.fact_id(entry_id, text))


def new_note_id(text: str, role_id: str, setup: EditableSetup) -> str:
    entry_id = setup.entry_of(role_id)
    return setup.ids(entry_id).claim(ids.note_id(entry_id, text))


class NoteEditor(RowEditor):
    kind, noun = "note", "note"
    text = LineInput("Note", "It never prints.", required=True, rows=2)
    about = forms.ChoiceField(
        label="Kind of note",
        choices=list(NOTE_KINDS.items()),
        help_text="Under “Cannot prove”, list the skills that these facts must not count toward.",
    )
    role = forms.ChoiceField(label="Belongs to")

    def prepare(self) -> None:
        self.fields["about"].initial = self.node.get("kind", "other")
        self.offer("role", places(self.setup.inputs))
        self.fields["role"].initial = self.parent
        if self.is_new:
            del self.fields["role"]

    def identify(self) -> None:
        self.node["id"] = new_note_id(self.node["text"], self.parent, self.setup)

    def write(self) -> None:
        super().write()
        self.node["kind"] = self.node.pop("about", self.cleaned_data["about"])
        if role := self.node.pop("role", None):
            self.rows.remove(self.node)
            role_at(role, self.setup)["notes"].append(self.node)


class NotePlacer(RowEditor):
    """Makes a line that prints out of a note for which converting found no place."""

    kind, noun = "note", "note"
    text = LineInput("Print it as", required=True, rows=2)
    place = forms.ChoiceField(label="Place it in")
    section_heading = LineInput("Heading", "For a section under a heading of your own.")

    def prepare(self) -> None:
        others = [(group, [one for one in some if one[0] != self.parent]) for group, some in places(self.setup.inputs)]
        own = (OWN_SECTION, "A section under my own heading")
        self.offer("place", [("", "Choose a place"), *others, ("The profile", list(PROFILE_PLACES.items())), own])

    def write(self) -> None:
        text, place, heading = (self.cleaned_data[name] for name in ("text", "place", "section_heading"))
        if place == OWN_SECTION and not heading:
            raise UserError("Give the section a heading.")
        if place in PROFILE_PLACES:
            add_to_profile(place, text, self.setup)
        else:
            role = role_at(place, self.setup, heading)
            role["facts"].append({"id": new_fact_id(text, role["id"], self.setup), "text": text})
            self.setup.confirm(text)
        self.rows.remove(self.node)
        entry = self.setup.draft.node("entry", self.setup.entry_of(self.parent))
        if entry["name"] == LOOSE_NOTES and not any(role["facts"] or role["notes"] for role in entry["roles"]):
            self.setup.rows("entry").remove(entry)

    def reason(self) -> str:
        return reason_for("Place", self.noun, self.node)
