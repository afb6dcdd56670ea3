"""The screen on which a person confirms which of the waiting lines may print."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods, require_POST

from feedback.history.reruns import held_for_confirming
from hermes_resume.in_progress.reruns import rerun_held
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import form_page, next_path, posted, refusals_on
from pool.answering import answer_lines, lines_to_ask
from pool.confirming import EvidenceLine
from pool.revisions import current_revision

# Each is a field of one form, and a form may have only so many.
MAX_LINES = 900


class AnswersForm(Form):
    # A browser sends nothing for an unticked box, so only this tells a "no" from a line that arrived later.
    shown = forms.CharField(error_messages={"required": "Nothing was saved. Look at the lines again."})

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        ticked = set(data.getlist("line")) if data else set()
        self.answers = {key: key in ticked for key in self.data.get("shown", "").split()}

    def is_ticked(self, line: EvidenceLine) -> bool:
        return self.answers.get(line.key, line.starts_ticked)


@require_http_methods(["GET", "POST"])
def confirm(request: Request, slug: str) -> HttpResponse:
    candidate = candidate_for(request, slug, operator=True)
    form = AnswersForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            if saved := answer_lines(candidate, form.answers, author=person(request).username):
                url = reverse("revision", args=[slug, saved.number])
                messages.success(request, format_html('Confirmed. <a href="{}">See what changed, or undo it</a>.', url))
            has_more = lines_to_ask(current_revision(candidate).inputs) or held_for_confirming(candidate).exists()
            return redirect(("" if has_more else next_path(request)) or request.get_full_path())
    lines = lines_to_ask(current_revision(candidate).inputs)
    return form_page(
        request,
        "setup/confirm.html",
        form,
        lines=[{"line": line, "is_ticked": form.is_ticked(line)} for line in lines[:MAX_LINES]],
        later=len(lines[MAX_LINES:]),
        held=0 if lines else held_for_confirming(candidate).count(),
        next=next_path(request),
    )


@require_POST
def rerun(request: Request, slug: str) -> HttpResponse:
    rerun_held(candidate_for(request, slug, operator=True))
    return redirect("jobs", slug)
