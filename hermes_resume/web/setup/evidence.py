"""The forms for entries, roles, facts and notes."""

from typing import Any, ClassVar

from django import forms

from hermes_resume.web.setup.editors import RowEditor
from hermes_resume.web.setup.fields import Dates, Line, Words, one_of
from hermes_resume.web.setup.sheet import RowKind, Sheet
from pool import ids
from pool.edits.draft import Node
from pool.errors import UserError
from pool.folder.pasted import read_pasted
from pool.folder.statements import Ids
from pool.folder.uploads import has_twin, taken_ids
from pool.schema.evidence import Entry

MAX_PASTE_LENGTH = 50_000
JOB = "work_experience"
ENTRY_TYPES = [(JOB, "Job"), ("personal_project", "Project"), ("oss_contribution", "Open-source contribution")]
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


class EntryEditor(RowEditor):
    kind, noun = "entry", "entry"
    type = one_of("Kind", ENTRY_TYPES)
    label = Line("Employer or project", required=True)
    url = Line("Link")

    def prepare(self) -> None:
        self.fields["label"].initial = self.node[_label_field(self.node["type"])]

    def write(self) -> None:
        was = _label_field(self.node["type"])
        super().write()
        self.node.pop("label", None)
        self.node[was] = ""
        self.node[_label_field(self.node["type"])] = self.cleaned_data["label"]


def _label_field(entry_type: str) -> str:
    return "company" if entry_type == JOB else "name"


class RoleEditor(RowEditor):
    kind: ClassVar[RowKind] = "role"
    noun = "role"
    title = Line("Job title", "A project needs none.")
    period = Dates()
    location = Line("Place")
    employment_type = Line("Kind of employment", "Such as Part-time or Contract.")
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
        if self.sheet.draft.node("entry", self.parent)["type"] == JOB:
            self.fields["title"].required = self.is_new or bool(self.node["title"])
            self.fields["title"].help_text = ""
        if not self.is_new:
            del self.fields["bullets"]

    def identify(self) -> None:
        self.fill(self.sheet.ids(self.parent))

    def fill(self, entry_ids: Ids) -> None:
        self.node["id"] = entry_ids.claim(ids.role_id(entry_ids.entry, self.node["title"]))
        add_pasted(self.node.pop("bullets", ""), self.node, entry_ids, self.sheet)


def add_pasted(text: str, role: Node, entry_ids: Ids, sheet: Sheet) -> None:
    facts, notes = read_pasted(text, entry_ids)
    role["facts"] += [fact.model_dump(mode="json") for fact in facts]
    role["notes"] += [note.model_dump(mode="json") for note in notes]
    sheet.was_read = True


class NewEntry(RoleEditor):
    """An entry with its first role."""

    kind, noun = "entry", "entry"
    type = one_of("Kind", ENTRY_TYPES)
    label = Line("Employer or project", required=True)
    url = Line("Link")
    field_order = ["type", "label", "title", "period", "bullets"]

    def prepare(self) -> None:
        self.initial["type"] = JOB

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("type") == JOB and self.cleaned_data.get("title") == "":
            self.add_error("title", "A job needs a title.")
        return self.cleaned_data

    def identify(self) -> None:
        entry_type, label, url = (self.cleaned_data[name] for name in ("type", "label", "url"))
        for name in ("type", "label", "url"):
            self.node.pop(name, None)
        entry_id = ids.unused_id(ids.entry_id(label), taken_ids(self.sheet.inputs))
        self.fill(self.sheet.ids(entry_id))
        self.node = {
            "id": entry_id,
            "type": entry_type,
            _label_field(entry_type): label,
            "url": url,
            "roles": [self.node],
        }
        if has_twin(Entry.model_validate(self.node), self.sheet.inputs.entries):
            raise UserError(f"“{label}” is here already, with the same title and start. Add to that entry instead.")


class FactEditor(RowEditor):
    kind, noun = "fact", "fact"
    text = Line("What was done", "One deed, with its size and its result.", required=True, rows=2)
    wording = Line("Print it as", "Optional: other words that claim no more than the fact does.", rows=2)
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
        roles = [(entry, role) for entry in self.sheet.inputs.entries for role in entry.roles]
        self.offer("role", [(role.id, " · ".join(filter(None, [entry.label, role.title]))) for entry, role in roles])
        self.fields["role"].initial = self.parent

    def identify(self) -> None:
        self.node["id"] = new_fact_id(self.node["text"], self.parent, self.sheet)

    def write(self) -> None:
        super().write()
        if "text" in self.changed_data:
            self.sheet.confirm(self.node["text"])
        if "text" in self.changed_data and "wording" not in self.changed_data and self.node.get("wording"):
            self.node["wording"] = ""
            self.sheet.notices.append("The fact's wording was approved for the old text, so it has been withdrawn.")
        if "follows" in self.changed_data:
            self._refuse_a_circle()
        if role := self.node.pop("role", None):
            self.rows.remove(self.node)
            self.sheet.rows("fact", role).append(self.node)

    def _refuse_a_circle(self) -> None:
        follows = {fact["id"]: fact["follows"] for fact in self.rows}
        leaned_on = follows.pop(self.node["id"])
        while leaned_on in follows:
            leaned_on = follows.pop(leaned_on)
        if leaned_on == self.node["id"]:
            raise UserError("That fact already prints only after this one.")


def new_fact_id(text: str, role_id: str, sheet: Sheet) -> str:
    if any(fact["text"] == text for fact in sheet.rows("fact", role_id)):
        raise UserError("This role already has that fact.")
    entry_id = sheet.entry_of(role_id)
    return sheet.ids(entry_id).claim(ids.fact_id(entry_id, text))


def new_note_id(text: str, role_id: str, sheet: Sheet) -> str:
    entry_id = sheet.entry_of(role_id)
    return sheet.ids(entry_id).claim(ids.note_id(entry_id, text))


class NoteEditor(RowEditor):
    kind, noun = "note", "note"
    text = Line("Note", "It never prints.", required=True, rows=2)
    about = forms.ChoiceField(
        label="Kind of note",
        choices=list(NOTE_KINDS.items()),
        help_text="Under “Cannot prove”, list the skills that these facts must not count toward.",
    )

    def prepare(self) -> None:
        self.fields["about"].initial = self.node.get("kind", "other")

    def identify(self) -> None:
        self.node["id"] = new_note_id(self.node["text"], self.parent, self.sheet)

    def write(self) -> None:
        super().write()
        self.node["kind"] = self.node.pop("about", self.cleaned_data["about"])
