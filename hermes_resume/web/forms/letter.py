from typing import Any

from django import forms

from hermes_resume.engine.letter.drafting import offered_body
from hermes_resume.engine.letter.editing import as_text
from hermes_resume.engine.letter.values import Letter
from hermes_resume.web.forms.base import Form


class LetterForm(Form):
    greeting = forms.CharField(max_length=200)
    body = forms.CharField(
        label="The letter",
        max_length=6000,
        widget=forms.Textarea({"rows": 18, "dir": "auto"}),
        help_text="Leave a blank line between paragraphs.",
    )
    reason = forms.CharField(
        label="Why this job?",
        required=False,
        max_length=1500,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
        help_text="A sentence or two of your own. It prints before the last paragraph.",
    )
    edits_seen = forms.IntegerField(widget=forms.HiddenInput)


def typed_text(letter: Letter, *, from_draft: bool) -> dict[str, Any]:
    """What the form opens with. An edit that failed to render is offered again."""
    text = {"greeting": letter.greeting, "body": as_text(letter.body), "reason": as_text([letter.reason])}
    if letter.pending:
        text = letter.pending.model_dump(include=set(text))
    if from_draft:
        text["body"] = as_text(offered_body(letter))
    return {**text, "edits_seen": len(letter.edits)}
