"""Exporting a candidate's playbook, and importing another's."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_GET

from feedback.playbooks.downloads import playbook_download, skill_download
from feedback.playbooks.exporting import export_playbook
from feedback.playbooks.file import MAX_BYTES, read_playbook
from feedback.playbooks.importing import import_playbook
from hermes_resume.web.access import Request, candidate_for, person
from hermes_resume.web.forms import Form
from hermes_resume.web.pages import form_page, posted, refusals_on


class PlaybookForm(Form):
    file = forms.FileField(
        label="Playbook file",
        help_text=f"Up to {MAX_BYTES // 1000} KB.",
        widget=forms.FileInput({"accept": ".yaml,.yml"}),
    )


def playbook(request: Request, slug: str) -> HttpResponse:
    """Shows what would be exported; a POST imports."""
    candidate = candidate_for(request, slug, operator=request.method == "POST")
    form = PlaybookForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            read = read_playbook(file.read(MAX_BYTES + 1), file.name)
            proposals, left_out = import_playbook(candidate, read, author=person(request).username)
            count = len(proposals)
            messages.success(request, f"The playbook made {count} proposal{pluralize(count)}. Nothing has changed yet.")
            for what, why in left_out:
                messages.info(request, f"{what} was left out. {why}")
            return redirect("inbox", slug)
    return form_page(request, "insights/playbook.html", form, **export_playbook(candidate)._asdict())


@require_GET
def as_file(request: Request, slug: str) -> HttpResponse:
    return playbook_download(candidate_for(request, slug))


@require_GET
def as_skill(request: Request, slug: str) -> HttpResponse:
    return skill_download(candidate_for(request, slug))
