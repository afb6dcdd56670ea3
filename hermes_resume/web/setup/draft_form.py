"""The form in which a person corrects what was read from a resume."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from hermes_resume.web.forms import Form, LineField, LinesField, PeriodField
from hermes_resume.web.setup.draft_moves import HEADING_PLACES, Rearranger, TypedLine
from hermes_resume.web.setup.editable import EditableSetup
from hermes_resume.web.setup.evidence import ENTRY_TYPES
from hermes_resume.web.setup.fields import LineInput, LinesInput, Words
from hermes_resume.web.setup.placing import PROFILE_PLACES, holds_loose_notes, label_field, name_of, places
from hermes_resume.web.setup.profile import CertificateEditor, SchoolEditor, SkillGroupEditor
from pool.confirming import EvidenceLine, evidence_lines, open_doubts
from pool.edits.draft import Node
from pool.schema.base import NO_EMPLOYER, NO_NAME, NO_PROJECT, NO_TITLE
from pool.schema.evidence import Doubt, Entry, Fact, Note, Role
from pool.schema.inputs import Inputs
from pool.schema.sections import SECTIONS

# A reader's stand-in must never reach a resume, so its field starts empty.
_STAND_INS = {NO_NAME, NO_EMPLOYER, NO_TITLE, NO_PROJECT}
_PROFILE: dict[str, forms.Field] = {
    "name": LineInput("Full name"),
    "email": LineInput("Email"),
    "phone": LineInput("Phone"),
    "location": LineInput("City"),
    "headline": LineInput("Headline"),
    "credentials": Words("Letters after the name"),
    "summary": LineInput("Summary", rows=2),
    "links": LinesInput("Links"),
    "languages": Words("Languages"),
}
# By the profile's field that a doubt names. A row's first field is its name.
_LISTS: dict[str, type[SkillGroupEditor | SchoolEditor | CertificateEditor]] = {
    "skills": SkillGroupEditor,
    "education": SchoolEditor,
    "certifications": CertificateEditor,
}
_LABELS = {"work_experience": ("Employer", "Job title"), "education": ("School", "Degree or course")}


class Shown(NamedTuple):
    field: forms.BoundField
    doubts: list[Doubt]


class LinePart(NamedTuple):
    item: Fact | Note
    # None for a note that is no candidate for printing.
    line: EvidenceLine | None
    text: forms.BoundField
    place: forms.BoundField


@dataclass(frozen=True)
class RolePart:
    name: str
    entry: Entry
    is_loose: bool
    fields: list[Shown]
    folded: list[Shown]
    lines: list[LinePart]

    @property
    def is_unfolded(self) -> bool:
        return any(doubts or field.errors for field, doubts in self.folded)


class ListPart(NamedTuple):
    heading: str
    # The last is blank, for one that was missed.
    rows: list[list[Shown]]


class DraftForm(Form):
    """Every role has its own employer field, so that one which was filed under the wrong employer can be moved."""

    def __init__(self, data: Any, draft: Inputs, *, is_new_candidate: bool) -> None:
        super().__init__(data)
        self.draft = draft
        self.roles = [(entry, role) for entry in draft.entries for role in entry.roles]
        self.lines = list(evidence_lines(draft))
        suggested = (line.item.id for line in self.lines if line.starts_ticked)
        self.ticked = set(data.getlist("fact") if self.is_bound else suggested)
        self.found_right = set(data.getlist("right") if self.is_bound else ())
        self.places = [
            ("Make it a heading", list(HEADING_PLACES.items())),
            *places(draft),
            ("The profile", list(PROFILE_PLACES.items())),
        ]
        self._doubts: dict[str, list[Doubt]] = {}
        self.other_doubts = open_doubts(draft)
        self._setup = EditableSetup(draft)
        self._add_profile(is_new_candidate)
        self._rows = {name: self._add_list(name) for name in _LISTS}
        for entry, role in self.roles:
            self._add_role(entry, role)

    def _add(self, name: str, field: forms.Field, initial: Any, about: str = "", doubted: str = "") -> None:
        field.initial = "" if isinstance(initial, str) and initial in _STAND_INS else initial
        self.fields[name] = field
        self._doubts[name] = [
            doubt
            for doubt in self.other_doubts
            # The profile's lists have many fields under one name, so there the value tells which is meant.
            if doubted and (doubt.about, doubt.field) == (about, doubted)
            if about or doubt.value in (initial if isinstance(initial, list) else [initial])
        ]
        self.other_doubts = [doubt for doubt in self.other_doubts if doubt not in self._doubts[name]]

    def _add_profile(self, is_new_candidate: bool) -> None:
        fields = deepcopy(_PROFILE)
        fields["name"].required = is_new_candidate
        if is_new_candidate:
            fields["target_roles"] = LinesInput(
                "Roles wanted (optional)", "Postings for other kinds of work are skipped."
            )
        for name, field in fields.items():
            self._add(name, field, self._setup.tree["profile"][name], doubted=name)
        self._profile_names = list(fields)

    def _add_list(self, list_name: str) -> list[dict[str, str]]:
        """For each row, its fields' names in this form."""
        editor, rows = _LISTS[list_name], []
        for number, row in enumerate([*self._setup.rows(editor.kind), {}]):
            rows.append({key: f"{list_name}-{number}-{key}" for key in editor.base_fields})
            for key, field in deepcopy(editor.base_fields).items():
                field.required, field.help_text = False, ""
                self._add(rows[-1][key], field, row.get(key), doubted=list_name)
        return rows

    def _add_role(self, entry: Entry, role: Role) -> None:
        label, title = _LABELS.get(entry.type, ("Name", "Title"))
        self._add(f"label-{role.id}", LineInput(label), entry.label, entry.id, label_field(entry.type))
        self._add(f"title-{role.id}", LineInput(title), role.title, role.id, "title")
        self._add(f"dates-{role.id}", PeriodField(), role.period, role.id, "period")
        self._add(f"kind-{role.id}", forms.ChoiceField(label="Kind", choices=ENTRY_TYPES), entry.type, entry.id, "type")
        self._add(f"heading-{role.id}", LineInput("Section heading"), entry.heading, entry.id, "heading")
        self._add(f"location-{role.id}", LineInput("Place"), role.location, role.id, "location")
        self._add(f"url-{role.id}", LineInput("Link"), entry.url, entry.id, "url")
        self._add(f"skills-{role.id}", Words("Skills used"), list(role.skills), role.id, "skills")
        self._add(f"missed-{role.id}", LinesField(rows=2, label="Lines that were missed"), "")
        for item in _items(role):
            text = LineField(rows=2, required=False, initial=item.text)
            text.widget.attrs["aria-label"] = "This line's words"
            self.fields[f"text-{item.id}"] = text
            self.fields[f"place-{item.id}"] = forms.ChoiceField(choices=self.places, required=False)

    def _shown(self, names: Any) -> list[Shown]:
        return [Shown(self[name], self._doubts[name]) for name in names]

    def profile_fields(self) -> list[Shown]:
        return self._shown(self._profile_names)

    @cached_property
    def lists(self) -> list[ListPart]:
        return [
            ListPart(_LISTS[name].heading, [self._shown(row.values()) for row in rows])
            for name, rows in self._rows.items()
        ]

    @cached_property
    def parts(self) -> list[RolePart]:
        lines = {line.item.id: line for line in self.lines}
        parts = []
        for entry, role in self.roles:
            names = ("label", "title", "dates", "kind", "heading", "location", "url", "skills", "missed")
            fields = self._shown(f"{name}-{role.id}" for name in names)
            is_list = holds_loose_notes(entry) or (entry.section.may_be_a_list and not entry.label and not role.title)
            plain = 0 if is_list else 3
            own = [
                LinePart(item, lines.get(item.id), self[f"text-{item.id}"], self[f"place-{item.id}"])
                for item in _items(role)
            ]
            parts.append(
                RolePart(name_of(entry, role), entry, holds_loose_notes(entry), fields[:plain], fields[plain:], own)
            )
        return parts

    def clean(self) -> None:
        if self.errors:
            return
        typed = dict(self.cleaned_data)
        filled = {
            typed[f"place-{i.id}"] or role.id
            for _, role in self.roles
            for i in _items(role)
            if self._is_wanted(role, i)
        }
        for _, role in self.roles:
            label, title, kind = (typed[f"{name}-{role.id}"] for name in ("label", "title", "kind"))
            if kind == "work_experience" and label and not title:
                self.add_error(f"title-{role.id}", "A job needs a title.")
            if not label and not SECTIONS[kind].may_be_a_list and (role.id in filled or typed[f"missed-{role.id}"]):
                self.add_error(f"label-{role.id}", "Fill this in. To leave the whole of it out, untick its lines too.")
        for rows in self._rows.values():
            for name, *others in (row.values() for row in rows):
                if not typed[name] and not self.fields[name].initial and any(typed[other] for other in others):
                    self.add_error(name, "Fill this in.")

    def _is_wanted(self, role: Role, item: Fact | Note) -> bool:
        return item.id in self.ticked or self.data.get(f"place-{item.id}", "") not in ("", role.id)

    @property
    def is_redrawn(self) -> bool:
        """A new heading brings fields that the person hasn't seen yet."""
        return "redraw" in self.data or any(
            self.cleaned_data[f"place-{item.id}"] in HEADING_PLACES for _, role in self.roles for item in _items(role)
        )

    def checked(self) -> Inputs:
        setup, typed = EditableSetup(self.draft), self.cleaned_data
        setup.tree["profile"] |= {name: typed[name] for name in self._profile_names} | {
            "name": typed["name"] or NO_NAME
        }
        for name, rows in self._rows.items():
            nodes = [{key: typed[field] for key, field in row.items()} for row in rows]
            named = [node for node in nodes if next(iter(node.values()))]
            setup.rows(_LISTS[name].kind)[:] = _joined_groups(named) if name == "skills" else named
        setup.tree["doubts"] = [doubt for doubt in setup.tree["doubts"] if doubt["id"] not in self.found_right]
        rearranger = Rearranger(setup, keeps_unticked=self.is_redrawn)
        for entry, role in self.roles:
            self._write_role(entry, role, rearranger)
        for part, (_, role) in zip(self.parts, self.roles, strict=True):
            lines = [self._line(one, is_loose=part.is_loose) for one in part.lines]
            rearranger.place_lines(role.id, lines, typed[f"missed-{role.id}"])
        return rearranger.finish()

    def _write_role(self, entry: Entry, role: Role, rearranger: Rearranger) -> None:
        def typed(name: str) -> Any:
            return self.cleaned_data[f"{name}-{role.id}"]

        was_named = bool(self.fields[f"label-{role.id}"].initial)
        if not typed("label") and not SECTIONS[typed("kind")].may_be_a_list and (was_named or not typed("title")):
            rearranger.leave_out(role.id)
        # One that has only a title keeps its stand-in, which holds a resume until the name is given.
        label = typed("label") or ("" if was_named else entry.label)
        rearranger.describe(
            role.id,
            {"type": typed("kind"), "company": "", "name": "", "url": typed("url"), "heading": typed("heading")}
            | {label_field(typed("kind")): label},
            {
                "title": typed("title"),
                "period": typed("dates"),
                "location": typed("location"),
                "skills": typed("skills"),
            },
        )

    def _line(self, shown: LinePart, *, is_loose: bool) -> TypedLine:
        item, place = shown.item, self.cleaned_data[shown.place.name]
        return TypedLine(
            item,
            self.cleaned_data[shown.text.name],
            place,
            prints=item.id in self.ticked or (is_loose and bool(place) and not shown.line),
            was_suggested=bool(shown.line and shown.line.starts_ticked),
        )


def _items(role: Role) -> list[Fact | Note]:
    return [*role.facts, *role.notes]


def _joined_groups(groups: list[Node]) -> list[Node]:
    """Two that were given one name become one."""
    skills: dict[str, dict[str, None]] = {}
    for group in groups:
        skills.setdefault(group["name"], {}).update(dict.fromkeys(group["skills"]))
    return [{"name": name, "skills": list(members)} for name, members in skills.items() if members]
