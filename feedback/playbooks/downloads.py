"""The two files, as both the pages and the API serve them."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from feedback.playbooks.exporting import export_playbook
from feedback.playbooks.file import FILE_NAME, write_playbook
from feedback.playbooks.skill import write_skill
from pool.models import Candidate


def playbook_download(candidate: Candidate) -> HttpResponse:
    return _attachment(write_playbook(export_playbook(candidate).playbook), FILE_NAME, "application/yaml")


def skill_download(candidate: Candidate) -> HttpResponse:
    return _attachment(write_skill(export_playbook(candidate).playbook), "SKILL.md", "text/markdown; charset=utf-8")


def _attachment(text: str, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return HttpResponse(text, content_type=content_type, headers=headers)
