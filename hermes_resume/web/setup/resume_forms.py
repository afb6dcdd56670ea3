"""Uploading a resume, and correcting the draft that was read from it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.core.files.uploadedfile import UploadedFile

from hermes_resume.convert import MAX_BYTES
from hermes_resume.convert.items import Items
from hermes_resume.engine.endpoint import configured_model
from hermes_resume.engine.values.placeholders import NO_EMPLOYER, NO_NAME, NO_TITLE
from hermes_resume.web.forms.base import Form
from hermes_resume.web.forms.fields import LineField, LinesField, PeriodField
from pool.confirming import PoolLine, pool_lines
from pool.folder.uploads import taken_ids
from pool.schema.evidence import Entry, Fact, Note, Role
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile

_SIZE = f"{MAX_BYTES // 1_000_000} MB"
_CONTACT = {"name": "Full name", "email": "Email", "phone": "Phone", "location": "City"}


class ResumeUpload(Form):
    resume = forms.FileField(
        label="Resume file",
        help_text=f"PDF, Word, Markdown, plain text, JSON Resume or RenderCV YAML, up to {_SIZE}.",
        widget=forms.FileInput({"accept": ".pdf,.docx,.md,.markdown,.txt,.json,.yaml,.yml"}),
    )
    use_model = forms.BooleanField(
        required=False, label="Let the model help. It is sent the resume's text, without the name and contact details."
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if configured_model() is None:
            del self.fields["use_model"]

    def clean_resume(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["resume"]
        if (file.size or 0) > MAX_BYTES:
            raise forms.ValidationError(f"The file is larger than {_SIZE}. Save it without its pictures.")
        return file


def _line(label: str, initial: str, *, required: bool = False) -> LineField:
    # A reader's stand-in must never reach a resume, so its field starts empty.
    is_stand_in = initial in {NO_NAME, NO_EMPLOYER, NO_TITLE}
    return LineField(label=label, initial="" if is_stand_in else initial, required=required)


class RolePart(NamedTuple):
    role: Role
    lines: list[PoolLine]
    notes: list[Note]
    # The employer or the project's name first.
    fields: list[forms.BoundField]


class DraftForm(Form):
    """Every role has its own employer field, so that one which was filed under the wrong employer can be moved."""

    def __init__(self, data: Any, draft: Inputs, *, is_new_candidate: bool) -> None:
        super().__init__(data)
        self.draft = draft
        for name, label in _CONTACT.items():
            value = getattr(draft.profile, name)
            self.fields[name] = _line(label, value, required=name == "name" and is_new_candidate)
        if is_new_candidate:
            self.fields["target_roles"] = LinesField(
                rows=2,
                label="Roles wanted (optional)",
                help_text="One a line. Postings for other kinds of work are skipped.",
            )
        for entry in draft.entries:
            for role in entry.roles:
                self.fields[f"label-{role.id}"] = _line("Employer" if entry.is_job else "Project", entry.label)
                if entry.is_job:
                    self.fields[f"title-{role.id}"] = _line("Job title", role.title)
                self.fields[f"dates-{role.id}"] = PeriodField(initial=role.period)
        self.lines = list(pool_lines(draft))
        suggested = (line.item.id for line in self.lines if line.starts_ticked)
        self.ticked = set(data.getlist("fact") if self.is_bound else suggested)

    def contact_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _CONTACT]

    def parts(self) -> Iterator[RolePart]:
        for entry in self.draft.entries:
            for role in entry.roles:
                names = (f"{part}-{role.id}" for part in ("label", "title", "dates"))
                yield RolePart(
                    role,
                    self._lines_of(role),
                    _plain_notes(role),
                    [self[name] for name in names if name in self.fields],
                )

    def clean(self) -> None:
        for _, lines, _, (label, *others) in self.parts():
            for title in others[:-1]:
                if self.cleaned_data.get(label.name) and self.cleaned_data.get(title.name) == "":
                    self.add_error(title.name, "A job needs a title.")
            if self.cleaned_data.get(label.name) == "" and self.ticked.intersection(line.item.id for line in lines):
                self.add_error(label.name, "Fill this in. To leave the whole of it out, untick its lines too.")

    def checked(self) -> Inputs:
        typed = {name: self.cleaned_data[name] for name in [*_CONTACT, "target_roles"] if name in self.fields}
        profile = Profile.model_validate(self.draft.profile.model_dump() | typed | {"name": typed["name"] or NO_NAME})
        entries: dict[str, Entry] = {}
        items = Items(taken_ids(self.draft))
        for entry in self.draft.entries:
            for role in entry.roles:
                if not (label := self.cleaned_data[f"label-{role.id}"]):
                    continue
                key = label.casefold() if entry.is_job else role.id
                if key not in entries:
                    is_split_off = any(other.id == entry.id for other in entries.values())
                    fields = {"id": f"e-{role.id}" if is_split_off else entry.id, "roles": ()}
                    entries[key] = entry.model_copy(update=fields | {"company" if entry.is_job else "name": label})
                roles = (*entries[key].roles, self._checked(entry, role, items))
                entries[key] = entries[key].model_copy(update={"roles": roles})
        return Inputs(profile=profile, entries=tuple(entries.values()))

    def _lines_of(self, role: Role) -> list[PoolLine]:
        return [line for line in self.lines if line.role.id == role.id]

    def _checked(self, entry: Entry, role: Role, items: Items) -> Role:
        """A line that the person unticked is left out. One that started so is kept aside, since they didn't ask."""
        facts: list[Fact] = []
        asides: list[Note] = []
        for line in self._lines_of(role):
            if line.item.id in self.ticked:
                facts += [line.item] if isinstance(line.item, Fact) else items.facts(entry.id, [line.item.text])
            elif not line.starts_ticked:
                asides += (
                    [line.item] if isinstance(line.item, Note) else items.notes(entry.id, [line.item.text], "aside")
                )
        facts = [fact if fact.follows in self.ticked else fact.model_copy(update={"follows": None}) for fact in facts]
        title, period = self.cleaned_data.get(f"title-{role.id}", ""), self.cleaned_data[f"dates-{role.id}"]
        notes = (*asides, *_plain_notes(role))
        return role.model_copy(update={"title": title, "period": period, "facts": tuple(facts), "notes": notes})


def _plain_notes(role: Role) -> list[Note]:
    return [note for note in role.notes if note.kind != "aside"]
