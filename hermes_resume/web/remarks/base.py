from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, TypeVar
from urllib.parse import urlencode

from django import forms
from django.http import Http404
from django.urls import reverse

from feedback.models import Feedback
from hermes_resume.engine.values.matching import Requirement
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Line
from hermes_resume.runs.models import Run
from hermes_resume.web.forms.base import Form
from pool.edits import Edit
from pool.schema.inputs import Inputs, PlacedFact

_HEADINGS = {
    "header": "The header",
    "summary": "The summary",
    "pass": "This job passed",
    "skip": "This job was skipped",
    "gate": "The checks",
    "resume": "The resume as a whole",
}


@dataclass(frozen=True)
class Subject:
    """The thing selected on a finished run: a line, a requirement, a skill, the header, and so on."""

    run: Run
    report: Report
    kind: str
    id: str

    @property
    def inputs(self) -> Inputs:
        return self.run.revision.inputs

    @cached_property
    def line(self) -> Line:
        lines = (*self.report.lines, *(runner_up.line for runner_up in self.report.runners_up))
        return _found(next((line for line in lines if line.id == self.id), None))

    @cached_property
    def sources(self) -> list[PlacedFact]:
        return [_found(self.inputs.find_fact(citation.id)) for citation in self.line.facts]

    @cached_property
    def requirement(self) -> Requirement:
        return _found(next((wanted for wanted in self.report.requirements if wanted.label == self.id), None))

    @property
    def evidence(self) -> list[tuple[str, Line]]:
        """The lines that show the selected requirement, each with its kind as a subject."""
        lines = [("line", line) for line in self.report.lines]
        lines += [("runner-up", runner_up.line) for runner_up in self.report.runners_up]
        return [(kind, line) for kind, line in lines if self.requirement.label in line.answers]

    @property
    def heading(self) -> str:
        return _HEADINGS.get(self.kind, self.id)


Thing = TypeVar("Thing")


def _found(thing: Thing | None) -> Thing:
    if thing is None:
        raise Http404
    return thing


class RemarkForm(Form):
    """One thing that a reviewer can say about a subject."""

    slug: ClassVar[str]
    title: ClassVar[str]
    explanation: ClassVar[str] = ""
    target: ClassVar[Feedback.Target]
    opens_first: ClassVar[bool] = False
    # The name and label of a second way to send the form, where a refusal offers one.
    other_button: tuple[str, str] | None = None

    def __init__(self, subject: Subject, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{self.slug}-%s")
        self.subject = subject
        self.prepare()

    def prepare(self) -> None:
        """Fill in choices and initial values from the subject."""

    @property
    def url(self) -> str:
        path = reverse("remark", args=[self.subject.run.id, self.subject.kind, self.slug])
        return f"{path}?{urlencode({'id': self.subject.id})}"

    def is_offered(self) -> bool:
        return True

    def edits(self) -> Sequence[Edit]:
        raise NotImplementedError

    def comment(self) -> str:
        """The remark as a sentence, for lists and for the revision's reason."""
        raise NotImplementedError

    def offer(self, field: str, choices: Sequence[tuple[Any, str]]) -> None:
        """Set a choice field's options, with the first one chosen."""
        chooser = self.fields[field]
        assert isinstance(chooser, forms.ChoiceField)
        chooser.choices = choices
        chooser.initial = choices[0][0] if choices else None
