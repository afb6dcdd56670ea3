"""What a person selects on a run's page, and the base of every form that remarks on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, ClassVar, TypeVar

from django import forms
from django.http import Http404
from django.urls import reverse
from pydantic import ValidationError

from feedback.models import Feedback
from feedback.reviews.remarks import Remark
from hermes_resume.engine.values.reading import Reading
from hermes_resume.engine.values.report import Report
from hermes_resume.engine.values.resume import Line
from hermes_resume.in_progress.models import DraftRemark
from hermes_resume.in_progress.reviews import UnsentReview
from hermes_resume.runs.models import Run
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import with_query
from hermes_resume.web.review.marks import MarkedAsk, marked_asks
from pool.edits import Edit
from pool.errors import UserError
from pool.schema.evidence import Answer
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
    """The thing selected on a finished run: a line, an ask, a skill, the header, and so on."""

    run: Run
    report: Report
    kind: str
    id: str
    review: UnsentReview
    # The remark with no edit that an operator came here to act on.
    answering: Feedback | None = None

    @cached_property
    def inputs(self) -> Inputs:
        """What every form starts from: the current revision, with the gathered remarks applied."""
        return self.review.inputs()

    @cached_property
    def reading(self) -> Reading:
        """How the posting was read, with the posting's key, which an older report may lack."""
        return (self.report.reading or Reading()).model_copy(update={"posting_key": self.run.posting.value.key})

    @property
    def is_printed_text(self) -> bool:
        """Whether it is text on the resume. A change to that is never tuning, so an operator may save it untested."""
        return self.kind in {"line", "runner-up", "skill", "header", "summary"}

    @cached_property
    def gathered(self) -> dict[str, DraftRemark]:
        """The unsent remarks, by the `address` of the form that made each."""
        return {draft.address: draft for draft in self.review.drafts().exclude(address="")}

    def _as_run(self, fact_id: str) -> PlacedFact:
        return _found(self.run.revision.inputs.find_fact(fact_id))

    @cached_property
    def line(self) -> Line:
        lines = (*self.report.lines, *(runner_up.line for runner_up in self.report.runners_up))
        return _found(next((line for line in lines if line.id == self.id), None))

    @cached_property
    def sources(self) -> list[PlacedFact]:
        return [self._as_run(citation.id) for citation in self.line.facts]

    @property
    def corrected_sources(self) -> list[PlacedFact]:
        """The line's facts whose text has changed since the run."""
        pairs = ((source, self.inputs.find_fact(source.fact.id)) for source in self.sources)
        return [now for was, now in pairs if now and now.fact.text != was.fact.text]

    @cached_property
    def asks(self) -> list[MarkedAsk]:
        return marked_asks(self.run, self.report)

    @cached_property
    def asked(self) -> MarkedAsk:
        return _found(next((item for item in self.asks if item.id == self.id), None))

    @property
    def answer(self) -> Answer | None:
        """What a person has said to the selected ask, which may be since the run."""
        return next((answer for answer in self.review.revision.inputs.answers if answer.id == self.id), None)

    @property
    def evidence(self) -> list[tuple[str, Line]]:
        """The lines that show the selected ask, each with its kind as a subject."""
        lines = [("line", line) for line in self.report.lines]
        lines += [("runner-up", runner_up.line) for runner_up in self.report.runners_up]
        return [(kind, line) for kind, line in lines if f"{kind}:{line.id}" in self.asked.ties]

    @property
    def is_settled_ask(self) -> bool:
        return self.kind == "ask" and (self.asked.ask.answer == "met" or self.asked.ask.basis == "person")

    @property
    def summary_sources(self) -> list[PlacedFact]:
        cited = self.report.resume.summary_facts if self.report.resume else ()
        return [self._as_run(citation.id) for citation in cited]

    @property
    def heading(self) -> str:
        return _HEADINGS.get(self.kind, self.id)


Thing = TypeVar("Thing")


def _found(thing: Thing | None) -> Thing:
    if thing is None:
        raise Http404
    return thing


def _in_words(value: object) -> str:
    return "; ".join(value) if isinstance(value, tuple) else str("" if value is None else value)


class RemarkForm(Form):
    """One thing that a reviewer can say about a subject."""

    slug: ClassVar[str]
    title: ClassVar[str]
    explanation = ""
    # The words on its button, if not the usual ones.
    button = ""
    # Whether it has nothing to fill in, and shows as its button alone.
    is_a_button: ClassVar[bool] = False
    target: ClassVar[Feedback.Target]
    # The key that opens it.
    shortcut: ClassVar[str] = ""
    # Whether it can be said several times of one subject. Otherwise a second go replaces the unsent first.
    repeats: ClassVar[bool] = False
    # Whether its fields open holding values of the inputs, to be edited.
    edits_in_place: ClassVar[bool] = False
    # Set when a wording was refused for claiming more than its fact.
    offers_correction = False
    # Whether an operator's is always saved at once.
    is_a_page_edit: ClassVar[bool] = False

    def __init__(self, subject: Subject, data: Any = None, seen: str = "") -> None:
        """`seen` is the `starting_point` of the form that the person filled in."""
        super().__init__(data, auto_id=f"{self.slug}-%s")
        self.subject = subject
        self.seen = seen
        # What its edits are made on, which leaves out the remark that it revises.
        address = self.address(subject)
        self.inputs = subject.review.inputs(but=address) if address in subject.gathered else subject.inputs
        if not self.obstacle:
            self.prepare()

    @cached_property
    def obstacle(self) -> str:
        """Why it can't do what its title says, which is shown in place of its fields."""
        return ""

    @property
    def starting_point(self) -> str:
        initials = [field.initial for field in self.fields.values()]
        return sha256(repr(initials).encode()).hexdigest()[:12] if self.edits_in_place else ""

    def clean(self) -> None:
        if self.obstacle:
            raise forms.ValidationError(self.obstacle)
        if self.seen not in ("", self.starting_point):
            now = (f"{field.label}: “{_in_words(field.initial)}”." for field in self if field.name in self.changed_data)
            raise forms.ValidationError(
                f"This has changed since you opened it. {' '.join(now)} Keep what you need of that, and send it again."
            )
        if not self.errors:
            self.check()

    def check(self) -> None:
        """Refuse, with a `forms.ValidationError`, valid fields that don't make a remark."""

    def prepare(self) -> None:
        """Fill in choices and initial values from the subject."""

    @property
    def url(self) -> str:
        path = reverse("remark", args=[self.subject.run.id, self.subject.kind, self.slug])
        answering = self.subject.answering and self.subject.answering.pk
        return with_query(path, id=self.subject.id, answering=answering, seen=self.starting_point)

    @classmethod
    def address(cls, subject: Subject) -> str:
        """What its remark is kept under in the unsent review."""
        return "" if cls.repeats else f"{cls.slug}:{subject.id}"

    def remark(self) -> Remark:
        try:
            edits = self.edits()
        except ValidationError as error:
            raise UserError(" ".join(problem["msg"] for problem in error.errors())) from None
        answering = self.subject.answering
        return Remark(self.comment(), self.target, edits, answering=answering.pk if answering else None)

    def is_offered(self) -> bool:
        return True

    def edits(self) -> Sequence[Edit]:
        raise NotImplementedError

    def comment(self) -> str:
        """The remark as a sentence, for lists and for the revision's reason."""
        raise NotImplementedError

    def offer(self, field: str, choices: Sequence[tuple[Any, Any]]) -> None:
        """Set a choice field's options, with the first one chosen."""
        chooser = self.fields[field]
        assert isinstance(chooser, forms.ChoiceField)
        chooser.choices = choices
        chooser.initial = choices[0][0] if choices else None
