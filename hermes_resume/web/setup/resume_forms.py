"""Uploading a resume."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from hermes_resume.convert import MAX_BYTES
from hermes_resume.engine.llm.endpoint import configured_model
from hermes_resume.web.forms import Form

_SIZE = f"{MAX_BYTES // 1_000_000} MB"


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
