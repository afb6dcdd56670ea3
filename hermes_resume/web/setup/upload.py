"""The form that adds entries from Markdown files."""

from typing import Any

from django import forms

from feedback.proposals.overclaims import refuse_overclaims
from hermes_resume.web.setup.editable import EditableSetup
from hermes_resume.web.setup.editors import Editor
from hermes_resume.web.setup.evidence import ENTRY_TYPES, JOB
from hermes_resume.web.setup.fields import one_of
from pool.edits import RewordFact, apply
from pool.folder.reading import MAX_FILE_BYTES
from pool.folder.uploads import read_uploads

MAX_FILES = 50
MAX_UPLOAD_BYTES = MAX_FILE_BYTES
MAX_HINTS = 10
LIMIT = f"Up to {MAX_FILES} files, and {MAX_UPLOAD_BYTES // 1_000_000} MB in all."


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class Upload(Editor):
    markdown = forms.Field(
        label="Markdown files",
        help_text=f"One job or project a file. {LIMIT}",
        widget=SeveralFiles({"accept": ".md,.markdown"}),
    )
    type = one_of("Where a file doesn't say, it is a", ENTRY_TYPES)

    def __init__(self, data: Any, setup: EditableSetup, files: Any) -> None:
        super().__init__(data, setup, {"type": JOB})
        self.files = files

    def clean_markdown(self) -> Any:
        files = self.cleaned_data["markdown"]
        if len(files) > MAX_FILES or sum(file.size for file in files) > MAX_UPLOAD_BYTES:
            raise forms.ValidationError(f"That is too much at once. {LIMIT}")
        return files

    def write(self) -> None:
        files = [(file.name, file.read()) for file in self.cleaned_data["markdown"]]
        entries, hints = read_uploads(files, self.cleaned_data["type"], self.setup.inputs)
        self.setup.rows("entry").extend(entry.model_dump(mode="json") for entry in entries)
        self.setup.was_read = True
        self.setup.notices += map(str, hints[:MAX_HINTS])
        if hints[MAX_HINTS:]:
            self.setup.notices.append(f"There were {len(hints) - MAX_HINTS} more such hints.")
        # A wording that arrives inside a new entry is checked as if it had been typed afterwards.
        worded = [fact for entry in entries for role in entry.roles for fact in role.facts if fact.wording]
        unworded = apply([RewordFact(fact=fact.id, text="") for fact in worded], self.setup.freeze())
        refuse_overclaims([RewordFact(fact=fact.id, text=fact.wording) for fact in worded], unworded)

    def reason(self) -> str:
        first, *others = self.cleaned_data["markdown"]
        return f"Upload {first.name}{f' and {len(others)} more' if others else ''}"
